import { shippedText } from "./shipped";

export const TEMPLATE_KINDS = ["cards", "adventure"] as const;
export type TemplateKind = (typeof TEMPLATE_KINDS)[number];

/** A small working game to start from, under a title of its own. */
export function newGame(kind: TemplateKind, title: string): string {
  return shippedText(`templates/starter.${kind}`)!.replace(
    /^title\s*:.*/im,
    () => `Title: ${title.replace(/\s+/g, " ").trim()}`,
  );
}
