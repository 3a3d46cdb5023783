"use client";

// Written by shaderpress. Once you edit this file, a bundle that changes it needs --force.

import { useEffect, type ReactElement, type ReactNode } from "react";

export interface HeroProps {
  children?: ReactNode;
  className?: string;
}

const SCRIPT = "{{raw base}}hero.js?v={{id}}";

// The script owns what is inside the art, so React gets it as markup and leaves it alone.
const ART = { __html: {{json art}} };
const STYLE = { __html: {{json css}} };
const NO_BOX = { display: "contents", borderRadius: "inherit" };

export function Hero({ children, className }: HeroProps): ReactElement {
  useEffect(() => {
    if (customElements.get("shaderpress-art")) return;
    document.head.append(Object.assign(document.createElement("script"), { src: SCRIPT }));
  }, []);

  return (
    <div className={["sp-hero", "sp-{{id}}", className].filter(Boolean).join(" ")}>
      <style dangerouslySetInnerHTML={STYLE} />
      {children}
      <div style={NO_BOX} dangerouslySetInnerHTML={ART} suppressHydrationWarning />
    </div>
  );
}

export default Hero;

// shaderpress bundle {{id}} shaderpress-checksum:00000000
