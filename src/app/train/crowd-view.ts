import { clamp, lerp, wrapSigned } from "../../math/scalar.ts";
import type { Crowd, Ghost, Mark } from "./crowd.ts";
import { RoadPicture } from "./road-picture.ts";
import { Surface } from "./surface.ts";

const COLOURS = {
  land: "#0f1f1c",
  dots: "#1d3a31",
  ghost: "#62cdff",
  leader: "#ffcf33",
  go: "#5fe39a",
  stop: "#ff6a5e",
  glass: "#0d1220",
};
/** Metres: across the picture's shorter side, at rest and for each m/s; and between the dots on the land. */
const SPAN = { least: 85, perSpeed: 2.2 } as const;
const DOT_GAP = 12;
/** Seconds of the crowd's: how far the camera looks ahead and lags, a crash's flash, and its mark's life. */
const LOOK_AHEAD = 1.5;
const LAG = 0.7;
const FLASH = 1.6;
const CRASH_LIFE = 120;
/** Metres, and the fewest pixels that a car is drawn long. */
const CAR = { length: 4.4, width: 1.9, leastPixels: 9 } as const;

type Context = CanvasRenderingContext2D;

function poseOf({ trail }: Ghost, blend: number): Mark {
  const [from, to] = trail.slice(-2);
  return {
    ...to,
    x: lerp(from.x, to.x, blend),
    z: lerp(from.z, to.z, blend),
    heading: from.heading + blend * wrapSigned(to.heading - from.heading, 2 * Math.PI),
    rays: to.rays.map((distance, i) => lerp(from.rays[i], distance, blend)),
  };
}

function disc(context: Context, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** The crowd from above, with north at the top. */
export class CrowdView {
  readonly surface = new Surface("The ghost cars, from above");
  /** Whether it shows the whole track, or follows the leader. */
  isWhole = false;
  private shown: { crowd: Crowd; road: RoadPicture } | undefined;
  private readonly camera = { x: 0, z: 0, span: 0 };

  /** `blend` is how far the crowd is through its step, and `seconds` how much of its time has passed since the last picture. */
  draw(crowd: Crowd, blend: number, seconds: number): void {
    const context = this.surface.begin();
    if (!context) return;
    const isNew = this.shown?.crowd !== crowd;
    if (!this.shown || isNew) this.shown = { crowd, road: new RoadPicture(crowd.track) };
    const { road } = this.shown;
    const { width, height } = this.surface;
    const { leader } = crowd;
    const lead = poseOf(leader, leader.state === "driving" ? blend : 1);
    this.aim(road, lead, isNew ? 1 : 1 - Math.exp(-seconds / LAG));
    const pixel = this.camera.span / Math.min(width, height);
    context.fillStyle = COLOURS.land;
    context.fillRect(0, 0, width, height);
    context.save();
    context.transform(
      1 / pixel,
      0,
      0,
      -1 / pixel,
      width / 2 - this.camera.x / pixel,
      height / 2 + this.camera.z / pixel,
    );
    this.drawLand(context, pixel);
    road.draw(context, pixel);
    drawCrashes(context, crowd, crowd.time + (blend - 1) * crowd.stepSeconds, pixel);
    for (const ghost of crowd.ghosts) drawTrail(context, ghost, blend, pixel);
    context.globalAlpha = 0.5;
    for (const ghost of crowd.ghosts) {
      if (ghost.state === "driving" && ghost !== leader) drawCar(context, poseOf(ghost, blend), COLOURS.ghost, pixel);
    }
    if (leader.state === "driving") {
      drawRays(context, crowd, lead, pixel);
      drawCar(context, lead, COLOURS.leader, pixel);
    }
    context.restore();
    if (!this.isWhole) this.drawMap(context, crowd, road);
  }

  private aim(road: RoadPicture, { x, z, heading, speed }: Mark, share: number): void {
    const { camera } = this;
    const { width, height } = this.surface;
    const ahead = LOOK_AHEAD * speed;
    const whole = 1.12 * Math.max(road.size.x / width, road.size.z / height) * Math.min(width, height);
    const wanted = this.isWhole
      ? { ...road.middle, span: whole + 30 }
      : {
          x: x + ahead * Math.sin(heading),
          z: z + ahead * Math.cos(heading),
          span: SPAN.least + SPAN.perSpeed * speed,
        };
    camera.x = lerp(camera.x, wanted.x, share);
    camera.z = lerp(camera.z, wanted.z, share);
    camera.span = lerp(camera.span, wanted.span, share === 1 || this.isWhole ? share : share / 3);
  }

  /** Dots, by which the eye can tell speed on a straight. */
  private drawLand(context: Context, pixel: number): void {
    if (DOT_GAP / pixel < 20) return;
    const { camera, surface } = this;
    const [across, up] = [surface.width, surface.height].map((size) => (size * pixel) / 2);
    context.fillStyle = COLOURS.dots;
    for (let x = Math.ceil((camera.x - across) / DOT_GAP) * DOT_GAP; x < camera.x + across; x += DOT_GAP) {
      for (let z = Math.ceil((camera.z - up) / DOT_GAP) * DOT_GAP; z < camera.z + up; z += DOT_GAP)
        context.fillRect(x, z, 2 * pixel, 2 * pixel);
    }
  }

  private drawMap(context: Context, crowd: Crowd, { middle, size, centreLine }: RoadPicture): void {
    const { width, height } = this.surface;
    const room = clamp(0.3 * Math.min(width, height), 70, 190);
    const pixel = Math.max(size.x, size.z) / room;
    const [across, up] = [size.x / pixel + 24, size.z / pixel + 24];
    context.save();
    context.translate(width - across / 2 - 10, height - up / 2 - 10);
    context.fillStyle = `${COLOURS.glass}d0`;
    context.beginPath();
    context.roundRect(-across / 2, -up / 2, across, up, 8);
    context.fill();
    context.transform(1 / pixel, 0, 0, -1 / pixel, -middle.x / pixel, middle.z / pixel);
    context.strokeStyle = "#56648a";
    context.lineWidth = 3 * pixel;
    context.stroke(centreLine);
    for (const ghost of [...crowd.ghosts, crowd.leader]) {
      const { x, z } = ghost.trail[ghost.trail.length - 1];
      const isLeader = ghost === crowd.leader;
      context.fillStyle = ghost.state === "crashed" ? COLOURS.stop : isLeader ? COLOURS.leader : COLOURS.ghost;
      disc(context, x, z, (isLeader ? 3.5 : 2) * pixel);
      context.fill();
    }
    context.restore();
  }
}

function drawCrashes(context: Context, { crashes }: Crowd, now: number, pixel: number): void {
  const arm = Math.max(0.7, 3 * pixel);
  context.strokeStyle = COLOURS.stop;
  context.lineWidth = 1.8 * pixel;
  for (const { x, z, time } of crashes) {
    const age = Math.max(0, now - time);
    if (age > CRASH_LIFE) continue;
    context.globalAlpha = 0.85 * (1 - age / CRASH_LIFE);
    context.beginPath();
    for (const slope of [-1, 1]) {
      context.moveTo(x - arm, z - slope * arm);
      context.lineTo(x + arm, z + slope * arm);
    }
    context.stroke();
    if (age > FLASH) continue;
    context.globalAlpha = 1 - age / FLASH;
    disc(context, x, z, arm * (1 + 6 * Math.sqrt(age / FLASH)));
    context.stroke();
  }
}

/** Green on the throttle, and red on the brakes. */
function drawTrail(context: Context, ghost: Ghost, blend: number, pixel: number): void {
  const points = ghost.state === "driving" ? [...ghost.trail.slice(0, -1), poseOf(ghost, blend)] : ghost.trail;
  if (points.length <= 2) return;
  context.globalAlpha = 0.22;
  context.lineWidth = Math.max(0.35, pixel);
  for (const isBraking of [false, true]) {
    context.strokeStyle = isBraking ? COLOURS.stop : COLOURS.go;
    context.beginPath();
    for (let i = 1; i < points.length; i++) {
      if (points[i].pedal < 0 !== isBraking) continue;
      context.moveTo(points[i - 1].x, points[i - 1].z);
      context.lineTo(points[i].x, points[i].z);
    }
    context.stroke();
  }
}

function drawRays(context: Context, { settings }: Crowd, { x, z, heading, rays }: Mark, pixel: number): void {
  const { edgeRays, rayLength } = settings.observation;
  context.strokeStyle = context.fillStyle = COLOURS.leader;
  context.lineWidth = 1.2 * pixel;
  for (const [i, angle] of edgeRays.entries()) {
    const [endX, endZ] = [x + rays[i] * Math.sin(heading + angle), z + rays[i] * Math.cos(heading + angle)];
    context.globalAlpha = 0.5;
    context.beginPath();
    context.moveTo(x, z);
    context.lineTo(endX, endZ);
    context.stroke();
    context.globalAlpha = 1;
    disc(context, endX, endZ, 2.6 * pixel);
    if (rays[i] < rayLength) context.fill();
  }
}

function drawCar(context: Context, { x, z, heading }: Mark, colour: string, pixel: number): void {
  const { length, width } = CAR;
  const size = Math.max(1, (CAR.leastPixels * pixel) / length);
  context.save();
  context.translate(x, z);
  context.rotate(-heading);
  context.scale(size, size);
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(-width / 2, -length / 2, width, length, [0.35, 0.35, 0.8, 0.8]);
  context.fill();
  context.fillStyle = COLOURS.glass;
  context.fillRect(-0.36 * width, 0.03 * length, 0.72 * width, 0.17 * length);
  context.fillRect(-0.33 * width, -0.33 * length, 0.66 * width, 0.09 * length);
  context.restore();
}
