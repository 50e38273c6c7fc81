// An exported page is a kit, which the build makes, with a title and a game put in front of it.
import type { Cartridge } from "./cartridge";
import { toDenseText } from "./dense-text";
import { writeGame } from "./shared-game";

const MAX_TITLE_CHARACTERS = 200;

export function exportedPage(kit: string, title: string, cartridge: Cartridge): string {
  const safeTitle = [...title]
    .slice(0, MAX_TITLE_CHARACTERS)
    .map((character) => (/[\w ]/.test(character) ? character : `&#${character.codePointAt(0)};`))
    .join("");
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${safeTitle}</title><body>
<noscript>This game needs JavaScript.</noscript>
<script type="text/plain" id="game">${toDenseText(writeGame(cartridge))}</script>
${kit}`;
}
