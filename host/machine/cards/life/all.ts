import type { DeviceCard } from "../../card";
import { EDITING_CARDS } from "./editing";
import { RUNNING_CARDS } from "./running";
import { UNIVERSE_CARDS } from "./universe";
import { VIEWING_CARDS } from "./viewing";

export const LIFE_CARDS: DeviceCard[] = [...UNIVERSE_CARDS, ...RUNNING_CARDS, ...VIEWING_CARDS, ...EDITING_CARDS];
