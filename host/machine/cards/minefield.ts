import type { DeviceCard } from "../card";

export const MINEFIELD_CARDS: DeviceCard[] = [];
