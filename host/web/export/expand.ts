// The second script of an exported page. It expands the kit, which LZMA packs a sixth smaller than gzip would.
// The package's own entry would bring its encoder too.
import { Decoder } from "../../../node_modules/lzma1/src/decoder";
import { InputBuffer, OutputBuffer } from "../../../node_modules/lzma1/src/streams";

declare const handed: { kit: Uint8Array; game: Uint8Array };

const output = new OutputBuffer(handed.kit.length);
new Decoder().decompress(new InputBuffer(handed.kit), output);

// A kit is two texts, each ended by a zero byte, and then the WebAssembly module.
let rest = new Uint8Array(output.toArray());
const [markup, script] = Array.from({ length: 2 }, () => {
  const text = rest.subarray(0, rest.indexOf(0));
  rest = rest.subarray(text.length + 1);
  return new TextDecoder().decode(text);
});

document.documentElement.innerHTML = markup;
new Function("handed", script)({ script, firmware: rest.slice(), game: handed.game });
