import type { DeviceCard } from "../card";

export const LIFE_CARDS: DeviceCard[] = [];
