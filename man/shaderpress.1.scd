shaderpress(1)

# NAME

shaderpress - render shaders to posters and seamless loops, with no display

# SYNOPSIS

*shaderpress render* _LOOK_ *-o* _FILE_ [*-o* _FILE_]... [_options_]

*shaderpress batch* _LOOK_ *--palettes* _FILE_ *-o* '_DIR_/{name}.png' [_options_]

*shaderpress bundle* _LOOK_ *-o* _DIR_ [_options_]

*shaderpress list* | *show* _LOOK_ | *doctor* [*--json*]

# DESCRIPTION

*render* writes stills, frame sequences and loops. *batch* writes one look in
many palettes. *bundle* writes a whole hero for a web page: videos, posters and
markup. *list* names the built-in looks and palettes, *show* a look's colours and
parameters or a shader's uniforms, and *doctor* the devices and encoders.

_LOOK_ is a built-in look's name, a preset file (see *shaderpress-preset*(5)), or
a shader: WebGL 1 or 2, three.js, Shadertoy code or its JSON export, glslViewer,
GLSL Sandbox or ISF.

Progress and the summary go to standard error. A file is written under a hidden
name and renamed when whole. Missing folders are created. A flag that a preset
turns on is turned off as in *--scrim=false*.

# OUTPUT

*-o*, *--output* _FILE_
	The extension picks the format: png, webp, avif or jpg for a still; mp4,
	webm, gif, y4m or rgba for an animation. A webp is animated when a
	duration is given, unless the run also writes a video: then it is the
	poster. *%04d* in a name makes a sequence of stills, numbered
	from 0. Outputs that need the same frames share them.

	Video needs even sides, so an odd one loses its right or bottom pixel.

*--format* y4m|rgba|png
	The format of *-o -*, which is standard output. png is one still unless a
	duration is given.

*--codec* h264|vp9|av1
	By default mp4 holds H.264 and webm VP9. H.264 beyond level 5.1, which
	many devices cannot play, must be asked for by name.

*--quality* _0..100_
	For lossy formats. The default, 75, is tuned for each kind of picture.

*--max-size* _BYTES_
	Finds the best quality, up to any *--quality*, at which each file fits in,
	say, 1.5MB or 200KiB. If none does, the run fails with the smallest size.

*--alpha*
	Keeps transparent inks, or a shader's alpha, in png, webp or VP9 webm.
	Without it, a shader is laid over black. A Shadertoy shader is always opaque.

*--cell-pixels*
	Writes inks at one pixel a cell, for CSS's _image-rendering: pixelated_. In
	video a cell is 2x2 pixels, the smallest area that has a colour of its own.

# PICTURE

*--size* _WxH_, *--dpr* _N_
	The size in CSS pixels (1280x720) and the device pixel ratio (1). The
	output is their product, rounded.

*--colors* _A,B,C_, *--palette* _NAME_|_FILE_
	CSS colours in the order that *show* gives, a built-in palette, or a file of
	swatches, design tokens, CSS or SCSS variables, or a Tailwind theme.
	_FILE_#_NAME_,_NAME_ chooses among its palettes or colours. Inks
	take 2 to 16, dark to light. For other looks, a palette of another length
	is spread evenly over the look's colours, in OKLab.

*--sort-colors*
	Orders the colours dark to light.

*--seed* _N_
	Another composition; any 32-bit value.

*--set* _NAME=VALUE_
	A look's parameter or a shader's uniform. Repeatable.

	For inks, _cell_ is the size of a dot in CSS pixels, rounded to whole
	device pixels. Its default is the even number of device pixels nearest to
	1.5 CSS pixels (8 for halftone), since video stores one colour for each 2x2
	pixels.

*--dither* none|ign|bayer|bayer2|bayer4|bayer8|blue-noise|halftone
	The screen that inks are printed through. For a smooth look or a shader,
	its luminance is printed in the inks of *--colors* or *--palette*. With
	none, a look keeps its own finish, which for an ink look is ign.

*--scrim*
	Bakes in a dark wash from the left, for light text.

*--supersample* _N_
	Averages NxN samples of each pixel, or cell, in linear light.

*--motion-blur* _N_
	Averages N moments from each frame's time until the next, in linear light.

*-D*, *--define* _NAME_[=_VALUE_]; *-I*, *--include* _DIR_
	A macro for a shader, and a folder to search for its includes. Repeatable.

*--texture* _NAME=FILE_[,_SETTING_]...
	A PNG, JPEG or WebP image for a sampler. Repeatable.

# MOTION

*--time* _T_
	The still's time, or where the range starts, in seconds: 7.5 for a built-in
	look and 0 for a shader.

*--duration* _D_, *--fps* _F_
	There are round(D × F) frames; by default 8 s at 30 (25 for gif). 29.97 means
	30000/1001, which may be written too.

*--loop* auto|none|crossfade|pingpong
	How the end meets the start: by default auto for an animation or a pipe, and
	none for numbered files. Without *--duration*, auto may set the length to fit a
	shader's period. Frame 0 is always the still.

*--melt* _PALETTES_, *--melt-ease* _MS_
	Passes through palettes and back, easing from each to the next in 300 ms.
	Give names with commas, lists of colours with semicolons between them, or a
	palette file.

*--pointer* _X,Y_ | '_X,Y X,Y_...' | orbit
	Holds or moves the pointer, from 0,0 at the top left to 1,1.

# BATCH

*--palettes* _FILE_|builtin
	JSON, CSV, TSV, GIMP .gpl, Lospec .hex, or text with a palette or a
	coolors.co address on each line, or any file that *--palette* reads. All of it is checked before anything is
	written.

	*--size* and *--dpr* may be lists with commas. In *-o*, *{name}* is the
	item's name as a slug of letters, digits and hyphens, *{index}* its place
	from 1, and *{seed}*, *{size}* and *{dpr}* their values. The other commands
	refuse these five.

*--vary-seed*
	Gives each item without a seed its own, from its name and *--seed*.

*--sheet* _FILE.html_
	Also writes a contact sheet.

# BUNDLE

*--dpr* is a list here, by default 1,2. *--max-size* is a ceiling for
each file. A run replaces or removes only what the folder's manifest lists. It
keeps your edits to the bundle's texts, and needs *--force* when it has to change
an edited file.

*--portrait* _WxH_
	Adds a cut for phones.

*--base-url* _URL_
	Where the files will be served from: by default the path after the project's
	public or static folder, or else ./.

*--component* _FILE.tsx_
	Also writes a typed React component.

*--dark-colors* _A,B,C_, *--dark-palette* _NAME_|_FILE_, *--dark-selector* _CSS_
	Adds a dark theme, which follows the system's or the selector.

*--text-color* _COLOR_, *--text-box* _X,Y,W,H_
	Measures the worst contrast behind text, and adds the weakest scrim that
	reaches 4.5:1. The box is in CSS pixels or percentages, by default
	15%,30%,70%,40%.

*--allow-flashes*
	Accepts a loop that breaks WCAG 2.3.1's flash rule.

*--live*
	Adds a built-in look as a WebGL module.

# RUNNING

*--device* software|gpu|_N_
	By default llvmpipe, so that machines agree, or a GPU if there is no
	llvmpipe. One that is asked for and missing is an error. GALLIUM_DRIVER is
	ignored.

*--time-limit* _SECONDS_
	Stops a shader that takes longer than this to compile, or to draw one frame
	or tile. The default is 120. Each frame that a feedback shader replays
	counts by itself.

*--check*
	Writes nothing, and names each file that is missing or stale, by the
	fingerprint and the checksum that every file carries.

*--force*
	Writes files that are up to date too, and replaces files that were edited,
	are read-only or were not written by shaderpress. Without it, only a picture
	or video that *-o* names in full may replace someone else's file.

*--shard* _I/N_
	Makes the Ith of N parts of a batch or a sequence, from 1.

*--json*
	Reports on standard output.

*-q*, *--quiet*
	Shows no progress or summary.

*-h*, *--help*, *--version*

# LIMITS

[[ *What*
:[ *At most*
|  A side
:  65,535 pixels; 65,500 in JPEG, 16,384 in video, Y4M and AVIF, 16,383 in WebP
|  A frame, except in PNG and JPEG
:  67,108,864 pixels (8192x8192)
|  Frames
:  1,000,000, in 24 hours, at 0.01 to 1000 a second
|  Time
:  1,000,000,000 s either way
|  A batch
:  100,000 items, and 400,000 outputs
|  Sizes, DPRs, palettes of a melt, pointer points
:  64 each
|  A DPR
:  64, and at least 0.05; a bundle takes 4 of them
|  A cell
:  256 CSS pixels, and 1024 device pixels
|  Supersampling; motion blur
:  16; 256
|  A list of colours
:  16 colours, in 2,000 bytes
|  A palette file or Shadertoy export
:  32 MiB, and 2,000,000 values of JSON or CSV
|  A row of a palette file
:  256 columns of CSV; 4,000 bytes of text
|  A theme or token file
:  100,000 variables or tokens; 64 references in one value
|  A preset file
:  1 MiB
|  JSON nesting; presets extending presets
:  64; 16
|  A shader pass, with its includes
:  2 MiB; 16 MiB with macros expanded, their calls nested 200 deep
|  Includes
:  4,096, nested 32 deep
|  An array in a shader
:  65,536 elements
|  Passes
:  32, with buffers of 8,192 pixels a side
|  Frames replayed for feedback
:  100,000
|  A texture
:  128 MiB, 16,384 pixels a side, 64 megapixels

# EXIT STATUS

0 done; 1 the render or a write failed; 2 bad arguments or input; 3 a check
failed. On SIGINT, SIGTERM or SIGHUP it removes unfinished files and ends by that
signal. What SIGKILL leaves, the next run in that folder removes.

# EXAMPLES

```
shaderpress render riso -o hero.mp4 -o poster.png --size 960x540 --dpr 2
shaderpress render my.frag --duration 4 -o frames/%04d.png
shaderpress render plasma -o - --format y4m |
    ffmpeg -i - -colorspace smpte170m -color_primaries bt709 \\
    -color_trc iec61966-2-1 hero.mov
```

# SEE ALSO

*shaderpress-preset*(5), and the pages under _docs/_ in the source.
