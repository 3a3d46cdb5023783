"use client";

// Written by shaderpress bundle, which replaces this file when it runs again.

import { useEffect, type ReactElement, type ReactNode } from "react";

export interface HeroProps {
  children?: ReactNode;
  className?: string;
}

const SCRIPT = "/hero/hero.js?v=7ab7ead5";

// The script owns what is inside the art, so React gets it as markup and leaves it alone.
const ART = { __html: "  \u003cshaderpress-art>\n    \u003cdiv class=\"sp-view\" aria-hidden=\"true\">\n      \u003cdiv class=\"sp-frame\">\n        \u003cpicture>\n          \u003csource type=\"image/webp\" srcset=\"/hero/poster-1x.9c73cbf25d.webp\">\n          \u003cimg src=\"/hero/poster-1x.16dff8b13c.png\" width=\"16\" height=\"16\" alt=\"\" fetchpriority=\"high\">\n        \u003c/picture>\n      \u003c/div>\n      \u003cdiv class=\"sp-probe\">\u003c/div>\n    \u003c/div>\n    \u003cbutton class=\"sp-pause\" type=\"button\" data-pause=\"Pause animation\" data-play=\"Play animation\" hidden>\u003c/button>\n    \u003ctemplate>\n      \u003cvideo muted loop playsinline disablepictureinpicture disableremoteplayback tabindex=\"-1\">\n        \u003csource src=\"/hero/loop-1x.edb1232fda.webm\" type=\"video/webm; codecs=&quot;av01.0.00M.08&quot;\">\n        \u003csource src=\"/hero/loop-1x.bb493c1c07.mp4\" type=\"video/mp4; codecs=&quot;avc1.64000a&quot;\">\n      \u003c/video>\n    \u003c/template>\n  \u003c/shaderpress-art>\n" };
const STYLE = { __html: "/* Written by shaderpress bundle. Rules in :where() give way to any rule of yours. */\n\n:where(.sp-hero) {\n  position: relative;\n  isolation: isolate;\n  display: grid;\n  place-content: center;\n  min-height: min(100vh, var(--sp-height));\n  min-height: min(100svh, var(--sp-height));\n}\n\n.sp-hero shaderpress-art,\n.sp-view,\n.sp-view::after {\n  position: absolute;\n  inset: 0;\n  border-radius: inherit;\n  pointer-events: none;\n}\n\n.sp-view {\n  z-index: -1;\n  overflow: hidden;\n  container-type: size;\n}\n\n.sp-view::after {\n  content: \"\";\n  background-color: var(--sp-scrim, transparent);\n  transition: background-color 0.4s;\n}\n\n/* The frame is cropped, never shrunk. It grows only to cover the hero. */\n.sp-frame {\n  --sp-dot: calc(1px / var(--sp-dpr, 1));\n  --sp-least: max(\n    1px / var(--sp-file-dpr),\n    100cqw / var(--sp-video-width),\n    100cqh / var(--sp-video-height)\n  );\n  --sp-pixel: var(--sp-least);\n  --sp-x: calc((100cqw - var(--sp-pixel) * var(--sp-video-width)) / 2);\n  --sp-y: calc((100cqh - var(--sp-pixel) * var(--sp-video-height)) / 2);\n  position: absolute;\n  top: 0;\n  left: 0;\n  width: calc(var(--sp-pixel) * var(--sp-file-width));\n  height: calc(var(--sp-pixel) * var(--sp-file-height));\n  translate: var(--sp-x) var(--sp-y);\n  background: var(--sp-gradient);\n  image-rendering: var(--sp-rendering);\n}\n\n/* Each cell covers a whole number of the screen's pixels, or its dots would beat against them.\n   A picture without dots counts as one cell. */\n@supports (width: round(up, 1px, 1px)) {\n  .sp-frame {\n    --sp-pixel: calc(\n      round(up, var(--sp-least) * var(--sp-cell) - 0.001px, var(--sp-dot)) / var(--sp-cell)\n    );\n    translate: round(var(--sp-x), var(--sp-dot)) round(var(--sp-y), var(--sp-dot));\n  }\n}\n\n.sp-frame :is(img, video, canvas) {\n  position: absolute;\n  top: 0;\n  left: 0;\n  width: 100%;\n  height: 100%;\n  max-width: none;\n  margin: 0;\n  object-fit: fill;\n}\n\n/* A video of odd size lacks the poster's last pixel. */\n.sp-frame video {\n  width: calc(var(--sp-pixel) * var(--sp-video-width));\n  height: calc(var(--sp-pixel) * var(--sp-video-height));\n}\n\n.sp-probe {\n  width: calc(1px + 1px * var(--sp-variant));\n  height: 1px;\n}\n\n.sp-pause {\n  position: absolute;\n  z-index: 1;\n  inset: auto 12px 12px auto;\n  box-sizing: border-box;\n  width: 44px;\n  height: 44px;\n  padding: 0;\n  border: 1px solid #fff;\n  border-radius: 50%;\n  background: #000b;\n  color: #fff;\n  cursor: pointer;\n  pointer-events: auto;\n}\n\n.sp-pause[hidden] {\n  display: none;\n}\n\n.sp-pause:focus-visible {\n  outline: 2px solid #fff;\n  outline-offset: 2px;\n  box-shadow: 0 0 0 6px #000;\n}\n\n/* The icons are borders, which forced colours keep. */\n.sp-pause::before {\n  content: \"\";\n  position: absolute;\n  inset: 14px 15px;\n  border: solid;\n  border-width: 0 4px;\n}\n\n.sp-paused::before {\n  inset: 13px 12px 13px 16px;\n  border-width: 0 0 0 14px;\n  clip-path: polygon(0 0, 100% 50%, 0 100%);\n}\n\n@media (min-resolution: 1.24dppx) { .sp-hero { --sp-dpr: 1.25; } }\n@media (min-resolution: 1.49dppx) { .sp-hero { --sp-dpr: 1.5; } }\n@media (min-resolution: 1.74dppx) { .sp-hero { --sp-dpr: 1.75; } }\n@media (min-resolution: 1.99dppx) { .sp-hero { --sp-dpr: 2.0; } }\n@media (min-resolution: 2.24dppx) { .sp-hero { --sp-dpr: 2.25; } }\n@media (min-resolution: 2.49dppx) { .sp-hero { --sp-dpr: 2.5; } }\n@media (min-resolution: 2.615dppx) { .sp-hero { --sp-dpr: 2.625; } }\n@media (min-resolution: 2.74dppx) { .sp-hero { --sp-dpr: 2.75; } }\n@media (min-resolution: 2.99dppx) { .sp-hero { --sp-dpr: 3.0; } }\n@media (min-resolution: 3.49dppx) { .sp-hero { --sp-dpr: 3.5; } }\n\n/* The last variant that matches is the one shown. */\n@media all {\n  .sp-7ab7ead5 {\n    --sp-variant: 0;\n    --sp-height: 16px;\n    --sp-file-dpr: 1.0;\n    --sp-file-width: 16;\n    --sp-file-height: 16;\n    --sp-video-width: 16;\n    --sp-video-height: 16;\n    --sp-cell: 2;\n    --sp-rendering: pixelated;\n    --sp-gradient: radial-gradient(15% 15% at 5% 80%, #fff0ea, #fff0ea00), radial-gradient(15% 15% at 20% 35%, #450443, #45044300), radial-gradient(15% 15% at 15% 50%, #fffffd, #fffffd00), radial-gradient(15% 15% at 80% 30%, #ffeaf3, #ffeaf300), radial-gradient(15% 15% at 70% 20%, #3a1a47, #3a1a4700), radial-gradient(15% 15% at 70% 55%, #391947, #39194700), radial-gradient(15% 15% at 55% 0%, #000000, #00000000), radial-gradient(25% 25% at 40% 35%, #671c5d, #671c5d00), radial-gradient(15% 15% at 30% 75%, #ffffff, #ffffff00), radial-gradient(15% 15% at 5% 15%, #000000, #00000000), #de52a4;\n  }\n}\n" };
const NO_BOX = { display: "contents", borderRadius: "inherit" };

export function Hero({ children, className }: HeroProps): ReactElement {
  useEffect(() => {
    if (customElements.get("shaderpress-art")) return;
    document.head.append(Object.assign(document.createElement("script"), { src: SCRIPT }));
  }, []);

  return (
    <div className={["sp-hero", "sp-7ab7ead5", className].filter(Boolean).join(" ")}>
      <style dangerouslySetInnerHTML={STYLE} />
      {children}
      <div style={NO_BOX} dangerouslySetInnerHTML={ART} suppressHydrationWarning />
    </div>
  );
}

export default Hero;

// shaderpress bundle 7ab7ead5
