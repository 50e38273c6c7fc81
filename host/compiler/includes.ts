import type { Line } from "./outline";

export const LIBRARY = "library/";

/** What an `Include “name”` card names. */
export function includedName({ tokens }: Line): string | undefined {
  return tokens.length === 2 && tokens[0].fixed === "include" && tokens[1].kind === "text" ? tokens[1].text : undefined;
}

export function resolveInclude(includer: string, name: string): string {
  return resolvePath(includer, name.replace(/(?<!\.[a-z]{1,9})$/i, ".cards"));
}

/** A file's name among the sources. It starts with `../` or `/` if it lies outside the game's folder. */
export function resolvePath(includer: string, name: string): string {
  const typed = name.replaceAll("\\", "/");
  if (typed.startsWith("/") || typed.includes(":")) return `/${typed}`;
  const steps = typed.startsWith(LIBRARY) ? [] : includer.split("/").slice(0, -1);
  for (const step of typed.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/");
}

export function isOutsideFolder(file: string): boolean {
  return file.startsWith("/") || file.startsWith("../");
}
