// Bytes as ASCII that is safe inside a <script>. It is 15% longer than they are, where base64's 33% would not let an
// exported game fit its size. The digits are every ASCII code but NUL and CR, which HTML changes, and "<".
const DIGITS = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter(
  (digit) => !"\0\r<".includes(digit),
);
const BASE = BigInt(DIGITS.length);
/** 125^54 is just over 256^47. */
const BLOCK_BYTES = 47;
const BLOCK_DIGITS = 54;

export function toDenseText(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
    const block = bytes.subarray(at, at + BLOCK_BYTES);
    let number = block.reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);
    for (let left = Math.ceil((block.length * BLOCK_DIGITS) / BLOCK_BYTES); left > 0; left--, number /= BASE)
      text += DIGITS[Number(number % BASE)];
  }
  return text;
}

export function fromDenseText(text: string): Uint8Array<ArrayBuffer> {
  const worth = new Map(DIGITS.map((digit, index) => [digit, BigInt(index)]));
  let number = 0n;
  return new Uint8Array(Math.floor((text.length * BLOCK_BYTES) / BLOCK_DIGITS)).map((_, at) => {
    if (at % BLOCK_BYTES > 0) return Number((number >>= 8n) & 255n);
    const start = (at / BLOCK_BYTES) * BLOCK_DIGITS;
    number = [...text.slice(start, start + BLOCK_DIGITS)].reduceRight(
      (sum, digit) => sum * BASE + (worth.get(digit) ?? 0n),
      0n,
    );
    return Number(number & 255n);
  });
}
