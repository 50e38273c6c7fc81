const MAX_STEM_CHARACTERS = 60;

/** A name that any system takes, made from a title. */
export function fileNameFor(title: string, extension: string): string {
  const words = title
    .slice(0, MAX_STEM_CHARACTERS)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-") ?? "game"}.${extension}`;
}
