import { preference } from "../preferences";
import type { Tone } from "../protocol";

const VOLUME = 0.05;
/** Tones that could not start within this time are dropped, so that sound never falls far behind the game. */
const MAX_BACKLOG_SECONDS = 10;

export class Speaker {
  private audio?: AudioContext;
  private output?: GainNode;
  private quietAt = 0;
  private muted = false;

  constructor() {
    preference("mute", ({ checked }) => {
      this.muted = checked;
      this.silence();
    });
    // Browsers allow sound to start only inside a gesture.
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => void (this.audio ??= new AudioContext()).resume(), { capture: true });
    }
  }

  play({ hertz, seconds }: Tone): void {
    const { audio } = this;
    if (this.muted || !audio || this.quietAt > audio.currentTime + MAX_BACKLOG_SECONDS) return;
    const start = Math.max(this.quietAt, audio.currentTime);
    this.quietAt = start + seconds;
    if (hertz === 0) return;
    this.output ??= new GainNode(audio, { gain: VOLUME });
    const wave = new OscillatorNode(audio, { type: "square", frequency: hertz });
    wave.connect(this.output).connect(audio.destination);
    wave.start(start);
    wave.stop(this.quietAt);
  }

  /** Cuts off whatever is sounding or waiting to. */
  silence(): void {
    this.output?.disconnect();
    this.output = undefined;
    this.quietAt = 0;
  }
}
