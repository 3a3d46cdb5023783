shaderpress-preset(5)

# NAME

shaderpress-preset - a look and its options, saved as a JSON file

# DESCRIPTION

A preset saves you from repeating options. It is a UTF-8 JSON object in a file
whose name ends in _.json_. Give its path to *shaderpress*(1) in place of a look.
Options on the command line override the preset's. Paths in a preset start from
the preset's own folder.

Editors can check a preset against the JSON Schema in
_share/shaderpress/preset.schema.json_.

# KEYS

A preset needs exactly one of these keys, to say what is drawn:

*extends*
	The name of a built-in look, or the path of another preset. This preset
	starts from its values.

*shader*
	The path of a shader file.

*passes*
	A list of shaders that run in turn. See _docs/passes.md_.

These keys are optional:

*version*
	The version of this format. It is 1, which is also the default.

*name*, *description*, *$schema*, *$comment*
	Text for people and editors. *shaderpress show* prints the description.

Every other key is an option without its dashes: *size*, *dpr*, *time*, *speed*,
*duration*, *fps*, *loop*, *fade*, *colors*, *palette*, *sort-colors*, *background*, *clear*, *seed*, *set*,
*dither*, *match*, *cell-pixels*, *melt*, *melt-ease*, *pointer*, *scrim*, *alpha*,
*supersample*, *motion-blur*, *define*, *include*, *texture*,
*vertex*, *alpha-mode*, *title*, *subtitle*, *logo*, *font*, *codec*, *quality*
and *max-size*.

# VALUES

Write a value as you would on the command line. You can also write a number
without quotes, and an array in place of a list with commas. An option that takes
no value is true or false. A key whose value is null is ignored.

*set* and *texture* are objects that map names to values. *define*, *include* and
*melt* are arrays, with one entry for each time that you would give the option.
A *palette* is a file if it has a dot or a slash in it.

# EXAMPLES

```
{
  "version": 1,
  "extends": "riso",
  "size": "1440x810",
  "colors": ["#1b1f3b", "oklch(0.7 0.2 30)", "ivory"],
  "seed": 7,
  "set": { "zoom": 1.4, "cell": 2 }
}
```

```
{
  "shader": "waves.frag",
  "time": 3,
  "set": { "u_tint": "#ff48b0", "u_centre": [0.5, 0.4] },
  "texture": { "u_photo": "photo.jpg" }
}
```

# SEE ALSO

*shaderpress*(1)
