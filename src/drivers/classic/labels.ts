// How the settings are shown. The driver never imports this, so a host's bundle is spared the words.
import { CLASSIC_RANGES, type NumberName, type SwitchName } from "./settings.ts";

/** How a setting is shown. */
export interface SettingLabel {
  readonly label: string;
  readonly group: "Line" | "Controls" | "Corners" | "Slipstream" | "Avoidance" | "Following";
}

export interface NumberSetting extends SettingLabel {
  readonly unit: string;
  readonly min: number;
  readonly max: number;
}

export const CLASSIC_SWITCHES: Readonly<Record<SwitchName, SettingLabel>> = {
  cornerBraking: { group: "Corners", label: "Brake for corners" },
  avoidance: { group: "Avoidance", label: "Avoid walls and cars" },
  heedFlags: { group: "Avoidance", label: "Heed the marshals' flags" },
  overtaking: { group: "Following", label: "Pass slower cars" },
};

const NUMBER_LABELS: Readonly<Record<NumberName, SettingLabel>> = {
  inOutLiking: { group: "Line", label: "Liking for the inside" },
  maxDispersion: { group: "Line", label: "Spread of the line" },
  earlySteer: { group: "Line", label: "Turn in early by" },
  lineShare: { group: "Line", label: "Shift at full liking" },
  steerGain: { group: "Controls", label: "Steering gain" },
  accelGain: { group: "Controls", label: "Accelerator gain" },
  brakeGain: { group: "Controls", label: "Brake gain" },
  crawlSpeed: { group: "Controls", label: "Crawl" },
  speedLimit: { group: "Controls", label: "Speed limit" },
  cornerSpeed: { group: "Corners", label: "Speed for each metre of radius" },
  brakingShare: { group: "Corners", label: "Share of full braking" },
  slipstreamSpeed: { group: "Slipstream", label: "Leader's least speed" },
  slipstreamBoost: { group: "Slipstream", label: "Speed added in a tow" },
  avoidReach: { group: "Avoidance", label: "Reach at rest" },
  avoidTime: { group: "Avoidance", label: "Reach for closing speed" },
  avoidSteer: { group: "Avoidance", label: "Steer away by" },
  avoidShiftRate: { group: "Avoidance", label: "Move the aim at" },
  avoidShare: { group: "Avoidance", label: "Move the aim up to" },
  avoidSlowing: { group: "Avoidance", label: "Slow down by" },
  avoidBrakingReach: { group: "Avoidance", label: "Brake earlier by" },
  passingSpeed: { group: "Following", label: "Pass a car slower by" },
  patience: { group: "Following", label: "Wait before trying a pass" },
  controlGainP: { group: "Following", label: "Gain on the gap" },
  controlGainD: { group: "Following", label: "Gain on closing speed" },
  timeGap: { group: "Following", label: "Time gap" },
  standstillGap: { group: "Following", label: "Gap at rest" },
};

export const CLASSIC_NUMBERS = withRanges();

function withRanges(): Readonly<Record<NumberName, NumberSetting>> {
  const entries = Object.entries(NUMBER_LABELS).map(([name, label]) => {
    const [min, max, unit = ""] = CLASSIC_RANGES[name as NumberName];
    return [name, { ...label, unit, min, max }];
  });
  return Object.fromEntries(entries);
}
