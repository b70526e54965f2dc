// Light or dark: as the system is, until the user picks.

import { iconButton } from "./icons.js";

const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";

export function themeButton() {
  return iconButton("contrast", "Light or dark", () => {
    const isDark =
      (root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    root.style.colorScheme = isDark ? "light" : "dark";
    localStorage.setItem("theme", root.style.colorScheme);
  });
}
