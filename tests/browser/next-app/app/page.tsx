"use client";

import { useState } from "react";
import Hero from "./Hero";

export default function Page() {
  const [clicks, setClicks] = useState(0);
  return (
    <main>
      <Hero className="wide">
        <h1 onClick={() => setClicks(clicks + 1)}>Clicks: {clicks}</h1>
      </Hero>
      {clicks % 2 === 0 && <Hero />}
    </main>
  );
}
