shaderpress-project(5)

# NAME

shaderpress-project - the assets of a site, in one JSON file

# DESCRIPTION

*shaderpress build* writes every asset that a project file lists. The file is a
UTF-8 JSON object, and is called _shaderpress.json_ unless you name another.
Paths in it, and in what a build prints, start from its folder.

Editors can check it against the JSON Schema in
_share/shaderpress/project.schema.json_.

# KEYS

*assets*
	A list of objects. Each has its look under one of the keys *render*, *batch*
	and *bundle*, which is also the command that makes it. Every other key is an
	option of that command, written as in *shaderpress-preset*(5). *output* is
	required.

*defaults*
	Options for every asset whose command takes them. They override a look's
	preset, and an asset's own keys override them. Give a key the value _null_ to
	drop its default.

*version*
	The version of this format, which is 1.

*$schema*, *$comment*, *name*, *description*
	These are for people and editors, and may also stand in an asset.

*--check*, *--force*, *--json*, *--quiet*, *--shard*, *--device* and
*--time-limit* apply to the whole build, so they go on the command line.

# FILES

_shaderpress-lock.json_
	Lists what the last build wrote, beside the project file and named after it.
	When no asset names one of those files any more, *--check* reports it, and a
	build removes it unless it has changed.

# EXAMPLE

```
{
  "version": 1,
  "defaults": { "colors": ["#0b1020", "#5b5bd6", "#00d4a0"] },
  "assets": [
    { "bundle": "grain", "output": "public/hero", "clear": "left" },
    { "render": "riso", "output": ["public/404.png", "public/404.mp4"] }
  ]
}
```

# SEE ALSO

*shaderpress*(1), *shaderpress-preset*(5), _docs/project.md_
