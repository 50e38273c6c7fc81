import { type DeviceCard, statement } from "../card";
import { Refusal } from "../refusal";

/** The Apple II's bell. */
const BELL = { hertz: 935, seconds: 0.1 };
const MAX_HERTZ = 20_000;
const MAX_TONE_SECONDS = 10;

export const SPEAKER_CARDS: DeviceCard[] = [
  statement("Ring the bell", [], (machine) => machine.emit({ kind: "tone", ...BELL })),
  statement("Play a tone of [pitch] hertz for [length] seconds", ["number", "number"], (machine, hertz, seconds) => {
    if (!(hertz >= 0 && hertz <= MAX_HERTZ)) throw new Refusal(`A tone is from 0 to ${MAX_HERTZ} hertz, not ${hertz}.`);
    if (!(seconds >= 0 && seconds <= MAX_TONE_SECONDS)) {
      throw new Refusal(`A tone lasts from 0 to ${MAX_TONE_SECONDS} seconds, not ${seconds}.`);
    }
    machine.emit({ kind: "tone", hertz, seconds });
  }),
];
