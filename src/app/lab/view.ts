import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { Body } from "../../followers/body.ts";
import type { FollowerWorld } from "../../followers/world.ts";
import { lerp, wrap } from "../../math/scalar.ts";
import { createFpsCounter } from "../../view/fps-counter.ts";
import { el, setText } from "../dom.ts";
import { fixed } from "../instruments/numbers.ts";
import { COLOURS, type Shown } from "./colours.ts";
import { Framing } from "./framing.ts";
import { Arrow, createGrid, createPiece, createRing, createWind, WIND_PERIOD } from "./shapes.ts";
import { Trail } from "./trail.ts";

/** Simulated seconds between two points of a trail. */
const TRAIL_INTERVAL = 0.02;
/** The error arrow runs this far above a follower, and the force arrow as far below, so neither hides the other. */
const ARROW_SIDE = 0.6;
/** Units a pixel. Any farther out, the labels would hide the pieces. */
const COARSEST_TAGGED_SCALE = 0.06;

export interface LabView {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly framing: Framing;
  /** Call after every step of the world, to lay the trails. */
  afterStep(): void;
  draw(seconds: number): void;
  dispose(): void;
}

interface Piece {
  kind: "player" | keyof Shown;
  link: number;
  body: Body;
  mesh: Mesh;
  trail: Trail;
}

/** Forces run from 1 to many thousands, so an arrow grows by the same length for each tenfold. */
function arrowLengthFor(force: number): number {
  return 0.4 * Math.log1p(force);
}

/** Draws the world with Babylon.js: the pieces, their trails, and the green followers' targets, errors and forces. */
export function createLabView(world: FollowerWorld, shown: Shown): LabView {
  const canvas = el("canvas", {
    role: "img",
    "aria-label": "The player and its followers",
    "data-testid": "lab-stage",
  });
  const tag = (name: "error" | "force"): HTMLElement =>
    el("span", { class: "lab-tag", style: `color: ${COLOURS[name]}`, "data-testid": `lab-${name}` });
  const [errorTag, forceTag] = [tag("error"), tag("force")];
  const element = el("div", { class: "lab-stage" }, canvas, errorTag, forceTag);

  const engine = new Engine(canvas, true, { stencil: false, loseContextOnDispose: true });
  const scene = new Scene(engine);
  scene.detachControl();
  scene.clearColor = Color4.FromHexString(`${COLOURS.floor}ff`);
  new HemisphericLight("sky", new Vector3(-0.35, 1, 0.15), scene).intensity = 1.05;
  const framing = new Framing(scene);
  const fps = createFpsCounter(element);
  const sizeWatcher = new ResizeObserver(() => {
    engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, 2));
    framing.resize(canvas.clientWidth, canvas.clientHeight);
  });
  sizeWatcher.observe(canvas);

  createGrid(scene);
  const wind = createWind(scene);
  const gapRing = createRing(scene, 2, 0.015, COLOURS.player, 0.3);
  const bodies = { player: [world.player], red: [world.red], blue: world.blue, green: world.green };
  const pieces = (["player", "red", "blue", "green"] as const).flatMap((kind) =>
    bodies[kind].map((body, link): Piece => {
      return { kind, link, body, mesh: createPiece(scene, kind), trail: new Trail(scene, COLOURS[kind], 0.2) };
    }),
  );
  const greens = pieces
    .filter(({ kind }) => kind === "green")
    .map(({ mesh }) => ({
      mesh,
      target: createRing(scene, 0.8, 0.035, COLOURS.error),
      error: new Arrow(scene, COLOURS.error),
      force: new Arrow(scene, COLOURS.force),
    }));

  let trailsOf = 0;
  let markedAt = 0;

  function clearOldTrails(): void {
    if (trailsOf === world.run) return;
    trailsOf = world.run;
    markedAt = 0;
    for (const { body, trail } of pieces) trail.clear(body.previousX, body.previousY);
  }

  function drawPiece({ kind, link, body, mesh, trail }: Piece): void {
    const on = kind === "player" || (shown[kind] && (kind !== "green" || link < world.settings.links));
    mesh.isVisible = trail.mesh.isVisible = on;
    mesh.position.x = lerp(body.previousX, body.x, world.between);
    mesh.position.z = lerp(body.previousY, body.y, world.between);
    if (body.velocityX !== 0 || body.velocityY !== 0) mesh.rotation.y = -Math.atan2(body.velocityY, body.velocityX);
    if (on) trail.drawTo(mesh.position.x, mesh.position.z);
  }

  function drawArrows(link: number): void {
    const { mesh, target, error, force } = greens[link];
    const { errorX, errorY, forceX, forceY } = world.green[link];
    const { x, z } = mesh.position;
    const on = mesh.isVisible ? 1 : 0;
    const width = Math.max(0.07, 2.5 * framing.unitsPerPixel);
    const size = Math.hypot(forceX, forceY);
    const scale = size > 0 ? (on * arrowLengthFor(size)) / size : 0;
    target.isVisible = mesh.isVisible;
    target.position.set(x + errorX, 0.03, z + errorY);
    error.point(x, z + ARROW_SIDE, on * errorX, on * errorY, width);
    force.point(x, z - ARROW_SIDE, forceX * scale, forceY * scale, width);
  }

  function placeTag(label: HTMLElement, text: string, side: number): void {
    const { x, z } = greens[0].mesh.position;
    const { left, top } = framing.toCanvas(x, z + side * (ARROW_SIDE + 0.2));
    label.hidden = !shown.green || framing.unitsPerPixel > COARSEST_TAGGED_SCALE;
    label.style.translate = `calc(${left.toFixed(1)}px - 50%) calc(${top.toFixed(1)}px - ${side > 0 ? 100 : 0}%)`;
    setText(label, text);
  }

  return {
    element,
    canvas,
    framing,
    afterStep() {
      clearOldTrails();
      if (world.time - markedAt < 0.99 * TRAIL_INTERVAL) return;
      markedAt = world.time;
      for (const { body, trail } of pieces) trail.mark(body.previousX, body.previousY);
    },
    draw(seconds) {
      const { settings, green } = world;
      clearOldTrails();
      framing.update(settings, shown, seconds);
      pieces.forEach(drawPiece);
      for (let link = 0; link < greens.length; link++) drawArrows(link);
      gapRing.isVisible = shown.green || shown.blue;
      gapRing.position.set(pieces[0].mesh.position.x, 0.02, pieces[0].mesh.position.z);
      gapRing.scaling.set(settings.gap, 1, settings.gap);
      wind.isVisible = settings.wind > 0;
      wind.position.x = -wrap((world.time + world.between * settings.timeStep) * Math.sqrt(settings.wind), WIND_PERIOD);
      placeTag(errorTag, `error ${fixed(green[0].error, 2)}`, 1);
      placeTag(forceTag, `force ${fixed(Math.hypot(green[0].forceX, green[0].forceY), 1)}`, -1);

      engine.beginFrame();
      scene.render();
      engine.endFrame();
      fps.frame();
    },
    dispose() {
      sizeWatcher.disconnect();
      fps.dispose();
      engine.dispose();
    },
  };
}
