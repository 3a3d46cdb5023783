"""An SVG is an image like the others, and reads nothing outside itself."""

import base64
import io

import pytest
from PIL import Image

from support import pixels, refused, run, write

COPY = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy); }"


def svg(body, size='width="4" height="2"'):
    return write("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>')


def embedded(image):
    file = io.BytesIO()
    image.save(file, "png")
    address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return f'<image width="4" height="2" preserveAspectRatio="none" href="{address}"/>'


def as_texture(path):
    shader = write("copy.glsl", COPY)
    return "render", shader, "--texture", f"iChannel0={path}", "--size", "64x32", "-o", "a.png"


@pytest.mark.parametrize("size", ['width="4" height="2"', 'viewBox="0 0 4 2"'])
def test_a_small_svg_is_a_sharp_texture(size):
    body = '<path d="M0 0h4v2H0" fill="#00f"/><path d="M0 0h1v1H0" fill="red"/>'
    run(*as_texture(svg(body, size)))
    picture = pixels("a.png")
    assert (picture[1:15, 1:15] == (255, 0, 0)).all()
    assert (picture[17:] == (0, 0, 255)).all() and (picture[:, 17:-1] == (0, 0, 255)).all()


def test_an_embedded_image_is_drawn():
    run(*as_texture(svg(embedded(Image.new("RGB", (2, 2), "lime")))))
    assert tuple(pixels("a.png")[16, 32]) == (0, 255, 0)


@pytest.mark.parametrize("body", ['<image href="b.png"/>', "<use href='b.svg#b'/>"])
def test_another_file_is_refused(body):
    Image.new("RGB", (2, 2), "lime").save("b.png")
    assert "cannot read other files" in refused(*as_texture(svg(body)))


def test_a_style_sheet_beside_it_is_not_read():
    write("b.css", "path { fill: lime }")
    run(*as_texture(svg('<style>@import "b.css";</style><path d="M0 0h4v2H0" fill="red"/>')))
    assert tuple(pixels("a.png")[16, 32]) == (255, 0, 0)


def test_limits_and_damage():
    assert "over the limit" in refused(*as_texture(svg("", 'width="20000" height="9"')))
    assert "over the limit" in refused(*as_texture(svg(embedded(Image.new("1", (20000, 1))))))
    assert "has no size" in refused(*as_texture(svg("", "")))
    assert "a.svg: unreadable SVG" in refused(*as_texture(svg("<g>")))
