"use client";

// Written by shaderpress. Once you edit this file, a bundle that changes it needs --force.

import { useEffect, type ReactElement, type ReactNode } from "react";

export interface HeroProps {
  children?: ReactNode;
  className?: string;
}

const SCRIPT = "{{raw base}}hero.js";
// With a precedence, React 19 waits for the style sheet before it shows the hero.
const STYLE = { rel: "stylesheet", href: "{{raw base}}hero.css", precedence: "default" };

// The script owns what is inside the art, so React gets it as markup and leaves it alone.
const ART = { __html: {{json art}} };

export function Hero({ children, className }: HeroProps): ReactElement {
  useEffect(() => {
    if (document.querySelector(`script[src="${SCRIPT}"]`)) return;
    document.head.append(Object.assign(document.createElement("script"), { src: SCRIPT }));
  }, []);

  return (
    <div className={["sp-hero", "sp-{{id}}", className].filter(Boolean).join(" ")}>
      <link {...STYLE} />
      {children}
      <div className="sp-slot" dangerouslySetInnerHTML={ART} suppressHydrationWarning />
    </div>
  );
}

export default Hero;

// shaderpress bundle shaderpress-checksum:00000000
