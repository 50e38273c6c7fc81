import type { DeviceCard } from "../card";

export const SPEAKER_CARDS: DeviceCard[] = [];
