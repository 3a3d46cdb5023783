shaderpress(1)

# NAME

shaderpress - render shaders to posters and seamless loops, with no display

# SYNOPSIS

*shaderpress render* _LOOK_ *-o* _FILE_ [*-o* _FILE_]... [_options_]

*shaderpress batch* _LOOK_ [*--palettes* _FILE_] *-o* '_DIR_/{name}.png' [_options_]

*shaderpress bundle* _LOOK_ *-o* _DIR_ [_options_]

*shaderpress import* _PAGE_ *-o* _DIR_/look.json [_options_]

*shaderpress explore* [_LOOK_] *-o* _FILE_.html [_options_]

*shaderpress build* [_FILE_] [*--check*]

*shaderpress list* | *show* _LOOK_ | *doctor* [*--json*]

# DESCRIPTION

shaderpress draws a built-in design, called a _look_, or your own image or shader,
and saves it as images and looping videos for a website.

*render*
	Writes still images, numbered frames and loops.

*batch*
	Writes one look in many palettes or seeds, or a card for each post of a list.

*bundle*
	Writes a whole hero section for a web page: loops, posters and markup.

*import*
	Saves the shader that a web page runs as a preset.

*explore*
	Writes one web page that shows every built-in look in your colours, with live
	controls and the command that makes what you see. The page opens from disk. It
	starts from _LOOK_ and the options for size, time, colours, background, clear
	side, seeds, parameters and screen.

*build*
	Writes every asset in a project file, _shaderpress.json_ by default. See
	*shaderpress-project*(5).

*list*
	Names the built-in looks and palettes.

*show*
	Lists a look's colours and parameters, or a shader's uniforms.

*doctor*
	Lists the devices and formats that work on this machine, and says whether
	titles and SVG do.

_LOOK_ is the name of a built-in look, a preset file (see
*shaderpress-preset*(5)), a PNG, JPEG, WebP or SVG image (see _docs/images.md_), or
a shader file. The shader may be written for WebGL 1
or 2, three.js, Shadertoy (as code or as a JSON export), glslViewer, GLSL Sandbox,
twigl, ISF or VS Code's Shader Toy extension.

Some looks are printed in a few flat colours, called _inks_. Such a picture is a
grid of small squares, called _cells_. The other looks are _smooth_.

Progress and a summary go to standard error. Each file is written under a hidden
name, and renamed once it is whole. Missing folders are created. To turn off an
option that a preset turns on, write it as in *--scrim=false*.

# OUTPUT

*-o*, *--output* _FILE_
	Names a file to write. You can repeat it, and outputs that need the same
	frames share the work of drawing them.

	The extension picks the format: png, webp, avif or jpg for a still, and mp4,
	webm, gif, y4m or rgba for an animation. A webp is animated if you give a
	duration, unless the run also writes a video: then it is the poster. Put
	*%04d* in a still's name to write every frame, numbered from 0.

	Video needs an even width and height, so an odd one loses its right or bottom
	pixel.

*--format* y4m|rgba|png
	Sets the format of *-o -*, which writes to standard output. png writes one
	still unless you give a duration.

*--codec* h264|vp9|av1
	Sets the video codec. By default, mp4 holds H.264 and webm holds VP9. Many
	devices cannot play H.264 beyond level 5.1, so such a video is written only
	if you name the codec.

*--quality* _0..100_
	Sets the quality of lossy formats. The default, 75, is tuned for each kind of
	picture. If you give none, a JPEG of a card, or of 1200x630, takes a lower one
	where that is needed to stay under 300 kB. Up to 80, video predicts the pixels
	that compression would not keep. Above that, every pixel is shaded.

*--max-size* _BYTES_
	Finds the best quality at which each file fits in a size such as 1.5MB or
	200KiB. It goes no higher than any *--quality* that you give. If nothing fits,
	the run fails and reports the smallest size that it reached.

*--alpha*
	Keeps transparent inks, or the transparency of a shader or an image, in png,
	webp or VP9 webm. Without it, a shader is laid over *--background*, or else
	black. A Shadertoy shader is opaque unless you give *--alpha-mode*.

*--cell-pixels*
	Writes each cell as one pixel, for you to enlarge with CSS's
	_image-rendering: pixelated_. In video, a cell is 2x2 pixels, the smallest
	area that can have a colour of its own.

# PICTURE

*--size* _WxH_, *--dpr* _N_
	Set the size in CSS pixels (1280x720 by default, or 1200x630 for a card) and
	the device pixel ratio (1 by default). The file's size in pixels is their product, rounded.

*--colors* _A,B,C_, *--palette* _NAME_|_FILE_
	*--colors* takes CSS colours, in the order that *show* lists. *--palette*
	takes a built-in palette, or a file of swatches, design tokens, CSS or SCSS
	variables, or a Tailwind theme. Write _FILE_#_NAME_,_NAME_ to choose among a
	file's palettes or colours.

	A look takes up to 16 colours, and each of them appears in the picture. The
	first is the ground that the art rests on. One colour alone becomes a ramp of
	darker and lighter shades. In a shader, the colours fill the array _u_colors_
	from its start, and set a count such as _u_colorsCount_.

*--background* _COLOR_
	Sets the ground that the art rests on, light or dark. The transparency of a
	shader or an image is laid over it. With *--alpha* it may be _transparent_. Among
	inks, it is one more ink.

*--clear* none|left|right|top|bottom|center
	Keeps that third of the frame plain ground, for text. A built-in look flows
	round it, and a shader or a photo fades into it.

*--sort-colors*
	Orders the colours from dark to light.

*--seed* _N_
	Gives other shapes. _N_ is any 32-bit number. *batch* also takes a list or a
	range, such as 1,4,9 or 1-8.

*--set* _NAME=VALUE_
	Sets a look's parameter or a shader's uniform. You can repeat it. A uniform
	may be a formula such as '0.5 \* $TIME'; see _docs/shaders.md_.

	For inks, the parameter _cell_ is the size of a cell in CSS pixels, which is
	rounded to whole device pixels. By default it is the even number of device
	pixels nearest to 1.5 CSS pixels (8 for halftone), because video stores one
	colour for each 2x2 pixels.

*--dither* none|ign|bayer|bayer2|bayer4|bayer8|blue-noise|halftone
	Chooses the pattern of dots that makes shades out of inks. A smooth look, an
	image or a shader is then printed in the inks of *--colors* or *--palette*. With
	none, a smooth look stays smooth, a look in inks uses ign (interleaved gradient
	noise), and an image that is given colours uses blue-noise.

*--match* color|tone
	Says how an image or a shader is turned into inks. With color, the default,
	each colour prints as the mix of inks that looks most like it, and an area that
	is exactly an ink prints solid. With tone, the inks are spread evenly from black
	to white, in their order, as in a duotone. Built-in looks, and palettes with a
	transparent ink, are always printed by tone.

*--scrim*
	Darkens the picture from the left, so that light text can be read there.

*--supersample* _N_
	Smooths edges by averaging NxN samples of each pixel or cell, in linear light.

*--motion-blur* _N_
	Blurs motion by averaging N moments from each frame until the next, in linear
	light.

*-D*, *--define* _NAME_[=_VALUE_]; *-I*, *--include* _DIR_
	Define a macro for a shader, and add a folder to search for the files that it
	includes. You can repeat both.

*--vertex* _FILE_
	Runs this vertex shader over a quad that fills the frame.

*--alpha-mode* ignored|straight|premultiplied
	Says what the alpha that a shader writes means. By default it means what it
	does where the shader came from.

*--texture* _NAME=FILE_[,_SETTING_]...
	Gives a PNG, JPEG, WebP or SVG image to a shader's sampler. You can repeat it. See
	_docs/passes.md_ for the settings.

# CARDS

A _card_ is a picture with words or a logo on it, such as the preview of a link.
*render* and *batch* make one if you give any of the first three options. They
stand in the part that *--clear* names, or else at the bottom. See _docs/cards.md_.

*--title* _TEXT_, *--subtitle* _TEXT_
	Set plain text, which wraps and shrinks to fit. Its colour is chosen, and the
	art behind it is faded, to give a contrast of at least 4.5:1.

*--logo* _FILE_
	Sets a PNG, JPEG, WebP or SVG image above the text.

*--font* _NAME_|_FILE_
	Names an installed family, or a TTF, OTF, WOFF or WOFF2 file. The default is
	Inter. Other installed fonts supply the characters that it lacks. A font or a
	character that cannot be found is an error.

# MOTION

*--time* _T_
	Sets the moment that a still shows and an animation starts at, in seconds. The
	default is 7.5 for a built-in look and 0 for a shader or an image.

*--speed* _X_
	Runs time X times as fast, from 0.001 to 1000.

*--duration* _D_, *--fps* _F_
	Set the length in seconds and the frame rate, which give round(D × F) frames.
	The default is 8 s at 30 frames a second, or at 25 for gif. 29.97 means
	30000/1001, which you can also write.

*--loop* auto|none|crossfade|pingpong
	Chooses how the end meets the start. The default is auto for an animation or
	a pipe, and none for numbered files. If you give no *--duration*, auto may
	choose a length at which the shader repeats, or nearly does. The first frame is always the
	same as the still.

*--fade* _SECONDS_
	Closes the loop with a fade of this length. By default a fade is as short as
	it can be without standing out.

*--melt* _PALETTES_, *--melt-ease* _MS_
	Pass through several palettes and back during the loop. Give palette names
	with commas between them, lists of colours with semicolons between them, or a
	palette file. Each change takes 300 ms unless you give *--melt-ease*.

*--pointer* _X,Y_ | '_X,Y X,Y_...' | orbit
	Holds the mouse pointer at a point, moves it through several, or takes it
	round the centre. Points run from 0,0 at the top left to 1,1.

# BATCH

In a batch, *--size* and *--dpr* may be lists with commas. The name after *-o* may
hold these placeholders, which the other commands refuse: *{name}* is the
palette's name, reduced to letters, digits and hyphens; *{index}* is its place,
from 1; and *{seed}*, *{size}* and *{dpr}* are the values of those options.

Any field of an item in a JSON or CSV file is a placeholder too, such as *{slug}*
or *{author.name}*. Placeholders also work in *--title*, *--subtitle*, *--logo*
and *--font*. An unknown one is an error. Write {{ and }} for a brace.

*--palettes* _FILE_|builtin
	Reads the palettes from JSON, CSV, TSV, GIMP .gpl, Lospec .hex, text with a
	palette or a coolors.co address on each line, or any file that *--palette*
	reads. The whole file is checked before anything is written. An item without
	colours takes those of *--colors*, *--palette* or the preset.

	With several seeds, each palette is made in each of them. Without
	*--palettes*, the items are the seeds, and their names are seed-1, seed-2 and
	so on.

*--vary-seed*
	Gives each palette its own shapes, from its name and *--seed*, unless the file
	gives it a seed.

*--sheet* _FILE.html_
	Also writes a page that shows all the pictures, each with the command that
	makes it.

# BUNDLE

Inks in square cells get a lossless loop that the page draws on a canvas. Any
other picture gets MP4 videos, in AV1 and H.264, and a still image gets posters
alone. The snippet, hero.html, changes only with the folder's address, so you
paste it once.

In a bundle, *--dpr* is a list, which is 1,2 by default, and *--max-size* limits
each poster and loop. A run replaces or removes only the files that the folder's
manifest lists. It keeps your edits to the text files, and needs *--force* when
it has to change one that you edited.

*--portrait* _WxH_
	Adds a version of this size for phones. In it, a clear left or right side
	becomes a clear top.

*--base-url* _URL_
	Says where the files will be served from. The default is the path after your
	project's public or static folder, or ./ if there is none.

*--component* _FILE.tsx_
	Also writes a typed React component.

*--dark-colors* _A,B,C_, *--dark-palette* _NAME_|_FILE_, *--dark-background* _COLOR_, *--dark-selector* _CSS_
	Add a dark theme. It follows the visitor's system setting, or the CSS selector
	if you give one.

*--text-color* _COLOR_, *--dark-text-color* _COLOR_, *--text-box* _X,Y,W,H_
	Measure the worst contrast behind text of this colour, and darken or lighten
	the art just enough to reach 4.5:1. The box says where the text is, in CSS
	pixels or percentages. By default it is the part that *--clear* keeps plain, or
	else 15%,30%,70%,40%. The dark theme has the same text colour unless you give
	it one, or white if that colour is dark.

*--allow-flashes*
	Accepts a loop that flashes more than WCAG 2.3.1 allows.

*--live*
	Adds a JavaScript module that draws a built-in look with WebGL.

# IMPORT

_PAGE_ is an HTML file, or an address such as your dev server's. *import* opens it
in a headless Chromium or Chrome, records what its canvas draws, and writes a
preset with the shaders and images beside it. It then reports how well the preset
matches the browser's picture. A page that a preset cannot reproduce is refused,
and nothing is written. *--time-limit* applies to the whole recording. See
_docs/import.md_.

*--canvas* _CSS_
	Takes the canvas that this selector names, or that is inside the element it
	names. The default is the largest canvas that uses WebGL.

*--browser* _FILE_
	Names the browser. The default is the first of chromium, chromium-browser,
	google-chrome, google-chrome-stable and chrome on the PATH.

# RUNNING

*--device* software|gpu|_N_
	Chooses what draws the picture, by its kind or by its number in *doctor*. The
	default is llvmpipe, a driver that runs on the processor, so that machines
	agree. If llvmpipe is missing, the default is a GPU. Asking for a device that
	is missing is an error. The variable GALLIUM_DRIVER is ignored.

*--time-limit* _SECONDS_
	Stops a shader that takes longer than this to compile, or to draw one frame
	or one tile of a large frame. The default is 120. If a shader reads its
	previous frame, each frame that has to be replayed is timed by itself.

*--check*
	Writes nothing, and names each file that is missing or out of date. It can
	tell from the fingerprint that each file carries.

*--force*
	Writes files even if they are up to date, and replaces files that were edited,
	are read-only or were not written by shaderpress. Without it, someone else's
	file is replaced only if it is a picture or video that *-o* names in full.

*--shard* _I/N_
	Divides a batch or numbered frames into N parts, and makes only part I,
	counting from 1.

*--json*
	Prints a report as JSON on standard output.

*-q*, *--quiet*
	Shows no progress or summary.

*-h*, *--help*, *--version*
	Print the options, or the version.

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
|  A geometry
:  1,048,576 vertices
|  An import
:  128 files and 256 MiB; 16 megapixels in a texture
|  Frames replayed for feedback
:  100,000
|  A title or subtitle; a side of a card
:  1,000 characters; 16,384 pixels
|  A font file
:  128 MiB
|  An image, logo or texture
:  128 MiB, 16,384 pixels a side, 64 megapixels

# EXIT STATUS

*0*
	The run succeeded.

*1*
	Drawing or writing failed.

*2*
	An argument or an input is wrong.

*3*
	A check failed.

On SIGINT, SIGTERM or SIGHUP, shaderpress removes its unfinished files and ends by
that signal. After SIGKILL, the next run in the same folder removes them.

# EXAMPLES

```
shaderpress render riso -o hero.mp4 -o poster.png --size 960x540 --dpr 2
shaderpress render my.frag --duration 4 -o frames/%04d.png
shaderpress render plasma -o - --format y4m |
    ffmpeg -i - -colorspace smpte170m -color_primaries bt709 \\
    -color_trc iec61966-2-1 hero.mov
```

# SEE ALSO

*shaderpress-preset*(5), *shaderpress-project*(5), and the pages under _docs/_ in the source.
