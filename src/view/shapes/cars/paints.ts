import { FINISH, WHITE } from "../paint.ts";

export const BODY = FINISH.tint + WHITE;
export const TRIM = FINISH.trim + WHITE;
export const STRIPES = FINISH.stripes + WHITE;
export const FLANKS = FINISH.flanks + WHITE;
export const ROOF = FINISH.roof + WHITE;
export const GLASS = FINISH.glass + 0x18222f;
export const HEADLAMP = FINISH.glow + 0xfff6d8;
export const AMBER_LAMP = FINISH.glow + 0xffb22e;
export const TAIL_LAMP = FINISH.lamp + 0xff2a1c;
export const CARBON = 0x1c1e24;
export const CHROME = 0xb8bec6;
export const TYRE = 0x1b1c20;
