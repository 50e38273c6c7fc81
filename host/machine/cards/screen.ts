import type { DeviceCard } from "../card";

export const SCREEN_CARDS: DeviceCard[] = [];
