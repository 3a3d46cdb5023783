"""In a batch, any field of an item is a placeholder."""

import shlex
from html import unescape
from pathlib import Path

import pytest

from support import contents, refused, report, run, write

SMALL = ["riso", "--size", "120x63"]
POSTS = [
    {"slug": "Hello_v1.2", "title": "# 100", "views": 123456, "author": {"name": "Gold"}},
    {"slug": "second", "title": "Tea, {slug} & <b>", "views": 654321, "author": {"name": "Tan"}},
]
TABLE = 'Title;Slug;views;author.name\n# 100;Hello_v1.2;123456;Gold\n'
TABLE += '"Tea, {slug} & <b>";second;654321;Tan\n'


def batch(posts, *options):
    return "batch", *SMALL, "--palettes", posts, *options


@pytest.mark.parametrize("name, text", [
    ("posts.json", POSTS),
    ("feed.json", {"title": "Blog", "tags": ["a"], "data": {"items": POSTS}}),
    ("keyed.json", {post["slug"]: post for post in POSTS}),
    ("posts.csv", TABLE),
])
def test_a_list_of_posts_gives_the_cards_that_render_would(name, text):
    card = ["--title", "{title}", "--subtitle", "{{{index}}} {author.name}, {Views}"]
    run(*batch(write(name, text), *card, "-o", "og/{slug}.png"))
    for index, post in enumerate(POSTS, 1):
        subtitle = f"{{{index}}} {post['author']['name']}, {post['views']}"
        run("render", *SMALL, "--title", post["title"], "--subtitle", subtitle,
            "-o", f"alone/{post['slug']}.png")
    assert contents("og") == contents("alone")


def test_a_field_never_leaves_its_part_of_the_name():
    slugs = ["../up", "/etc/x", ".hidden", "100%d", "a b\nc", "日本語"]
    run(*batch(write("a.json", [{"slug": slug} for slug in slugs]), "-o", "og/{slug}.png"))
    names = ["up", "etc-x", "hidden", "100-d", "a-b-c", "日本語"]
    assert set(contents()) == {"a.json", *(f"og/{name}.png" for name in names)}


def test_an_unknown_placeholder_is_an_error_and_only_a_subtitle_may_be_missing():
    posts = write("a.json", [{"slug": "a", "title": "A", "note": "x"}, {"slug": "b", "title": "B"}])
    for option in ("--title", "--subtitle", "--logo", "-o"):
        error = refused(*batch(posts, "-o", "{slug}.png", option, "{titel}.png"))
        assert "unknown placeholder 'titel'; did you mean 'title'" in error
    assert "item 2" in refused(*batch(posts, "--title", "{note}", "-o", "{slug}.png"))
    assert "item 2" in refused(*batch(posts, "-o", "{note}.png"))
    assert set(contents()) == {"a.json"}
    run(*batch(posts, "--title", "{title}", "--subtitle", "{note}", "-o", "{slug}.png"))


def test_only_the_card_whose_post_changed_is_made_again():
    job = batch(write("a.json", POSTS), "--title", "{title}", "-o", "{slug}.png")
    run(*job)
    write("a.json", [POSTS[0], {**POSTS[1], "title": "New"}])
    faults = run(*job, "--check", status=3).stderr
    assert "second.png" in faults and "Hello" not in faults


def test_posts_keep_their_own_colours_and_the_sheet_gives_their_commands():
    posts = write("a.json", [{"title": "It's A", "color": "red"}, {"title": "B", "color": "blue"}])
    made = report(*batch(posts, "--title", "{title}", "-o", "{name}.png", "--sheet", "a.html"))
    assert [item["colors"] for item in made["items"]] == [["#ff0000"], ["#0000ff"]]
    page = unescape(Path("a.html").read_text())
    command = page[page.index("shaderpress render"):].split("<")[0]
    run(*shlex.split(command)[1:], "--check")


def test_the_sheets_commands_take_a_title_like_an_option_and_a_missing_field():
    posts = write("a.json", [{"title": "--force, explained", "by": "Maya"}, {"title": "B"}])
    texts = ["--title", "{title}", "--subtitle", "{by}"]
    run(*batch(posts, *texts, "-o", "{name}.png", "--sheet", "a.html"))
    commands = [part.split("<")[0] for part in Path("a.html").read_text().split("<code>")[1:]]
    assert len(commands) == 2
    for command in commands:
        run(*shlex.split(unescape(command))[1:], "--check")
    assert "--title=VALUE" in refused("render", "riso", "--title", "--force", "-o", "a.png")
