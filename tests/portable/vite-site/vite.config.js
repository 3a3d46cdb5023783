import fs from "node:fs";

// Does what a person does once by hand: it pastes the hero's snippet into the page.
const pasteHero = {
  name: "paste-hero",
  transformIndexHtml: {
    order: "pre",
    handler: (html) =>
      html.replace("<!-- hero.html -->", () => fs.readFileSync("public/hero/hero.html", "utf8")),
  },
};

export default { plugins: [pasteHero] };
