shaderpress-preset(5)

# NAME

shaderpress-preset - a look and its options, as a JSON file

# DESCRIPTION

A preset is a UTF-8 JSON object in a file whose name ends in _.json_. Give its
path to *shaderpress*(1) in place of a look. Options on the command line win over
it. Its paths start from its own folder.

_share/shaderpress/preset.schema.json_ is a JSON Schema for editors.

# KEYS

Exactly one of these says what is drawn:

*extends*
	A built-in look, or another preset file, whose values this one changes.

*shader*
	A shader file.

*passes*
	The passes of a shader with buffers; see _docs/passes.md_.

These are optional:

*version*
	The version of this format: 1, also when left out.

*name*, *description*, *$schema*, *$comment*
	Text for people and editors. *shaderpress show* prints the description.

Every other key is an option without its dashes: *size*, *dpr*, *time*,
*duration*, *fps*, *loop*, *colors*, *palette*, *sort-colors*, *seed*, *set*,
*dither*, *cell-pixels*, *melt*, *melt-ease*, *pointer*, *scrim*, *alpha*,
*supersample*, *motion-blur*, *define*, *include*, *texture*, *codec*, *quality*
and *max-size*.

A value is written as on the command line, or as a number, or as an array in
place of a list with commas. A flag is true or false. *set* and *texture* are
objects of names and values. *define*, *include* and *melt* are arrays with one
entry for each time that the option would be given. A key whose value is null
counts as left out. A *palette* with a dot or a slash in it is a file.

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
