import { SceneInstrumentation } from "@babylonjs/core/Instrumentation/sceneInstrumentation.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { clamp } from "../math/scalar.ts";
import { distance, type Vec3, Vector } from "../math/vector.ts";
import { type CarFrame, type Frame, TICK } from "../race/frame.ts";
import type { Conditions } from "../track/conditions.ts";
import type { Track, Waypoint } from "../track/types.ts";
import { watchGestures } from "./cameras/gestures.ts";
import { pickRoad } from "./cameras/pick.ts";
import { CameraRig } from "./cameras/rig.ts";
import { LONGEST_LEAP } from "./cameras/trail.ts";
import { Pose } from "./pose.ts";
import { AutoQuality, QUALITY_SETTINGS, rangeFor } from "./quality.ts";
import { Atmosphere } from "./render/atmosphere.ts";
import { Cars } from "./render/cars.ts";
import { Effects } from "./render/effects.ts";
import { countObservers, createScene, probeSoftware } from "./render/engine.ts";
import { GuideLine } from "./render/guide-line.ts";
import { InsightOverlay } from "./render/insight.ts";
import { Lights } from "./render/lights.ts";
import { Materials } from "./render/materials.ts";
import { Ribbons } from "./render/ribbons.ts";
import { SceneCamera } from "./render/scene-camera.ts";
import { WorldMeshes } from "./render/world-meshes.ts";
import type {
  CameraName,
  GhostPose,
  Guide,
  Quality,
  QualityLevel,
  RaceView,
  RaceViewOptions,
  ViewStats,
} from "./types.ts";
import { isRaining, paletteUnder } from "./world/daylight.ts";

/** Seconds of race between two pictures that count as a jump, and not as motion. */
const LONGEST_STEP = 1;
const STILL = new Vector();
const NO_WAYPOINTS: readonly Waypoint[] = [];

/** What belongs to the track being shown. */
interface ShownTrack {
  readonly track: Track;
  readonly world: WorldMeshes;
  readonly rig: CameraRig;
}

class BabylonRaceView implements RaceView {
  followed = 0;
  camera: CameraName = "chase";
  looksBehind = false;
  guide: Guide | null = null;
  rays = false;
  waypoints = false;
  ghost: GhostPose | null = null;
  bodyColours: ReadonlyMap<number, string> = new Map();
  quality: Quality;
  conditions: Conditions = {};

  private readonly software = probeSoftware();
  private readonly auto = new AutoQuality(this.software);
  private readonly scene: Scene;
  private readonly sceneCamera: SceneCamera;
  private readonly counters: SceneInstrumentation;
  private readonly materials: Materials;
  private readonly ribbons: Ribbons;
  private readonly guideLine: GuideLine;
  private readonly cars: Cars;
  private readonly effects: Effects;
  private readonly lights: Lights;
  private readonly overlay: InsightOverlay;
  private readonly sizeWatcher = new ResizeObserver(() => this.resize());
  private readonly listeners = new AbortController();
  private readonly pose = new Pose();
  /** The quality level's, with the range to suit the camera and the theme. */
  private readonly settings = { ...QUALITY_SETTINGS.low };
  private level: QualityLevel;

  private atmosphere: Atmosphere | undefined;
  /** What the atmosphere was made for. It is unset whenever the track or the quality changes. */
  private madeFor: Conditions | undefined;
  private shown: ShownTrack | undefined;
  private contextLost = false;
  private needsResize = true;
  private frames = 0;
  private drawCalls = 0;
  /** What the last picture showed. */
  private lastTime = Infinity;
  private lastFollowed = -1;
  private readonly lastPosition = new Vector();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    { quality = "auto" }: RaceViewOptions,
  ) {
    this.quality = quality;
    this.level = quality === "auto" ? this.auto.level : quality;

    this.scene = createScene(canvas, !this.software || this.level !== "low");
    this.sceneCamera = new SceneCamera(this.scene);
    this.counters = new SceneInstrumentation(this.scene);
    this.materials = new Materials(this.scene);
    this.ribbons = new Ribbons("lines", this.scene);
    this.guideLine = new GuideLine(this.materials);
    this.cars = new Cars(this.materials);
    this.effects = new Effects(this.materials, this.ribbons);
    this.overlay = new InsightOverlay(this.materials, this.ribbons);
    this.lights = new Lights(this.materials);
    this.applyQuality();
    this.listen();
  }

  setTrack(track: Track): void {
    if (track === this.shown?.track) return;
    const shown = { track, world: new WorldMeshes(track, this.materials), rig: new CameraRig(track.line) };
    this.shown?.world.dispose();
    this.shown = shown;
    this.madeFor = undefined;
    this.lastTime = Infinity;
  }

  draw(frame: Frame, blend: number, elapsed: number): void {
    const { shown, scene } = this;
    if (!shown || this.contextLost || frame.cars.length === 0) return;
    this.updateQuality(elapsed);
    this.settings.range = rangeFor(this.level, this.camera, shown.track.theme);
    if (this.needsResize) this.fit();
    const atmosphere = this.atmosphereFor(shown.track);
    const now = frame.time - (1 - blend) * TICK;
    const step = now - this.lastTime;
    // Pausing may move the blend back by part of a tick.
    const jumped = step < -1.5 * TICK || step > LONGEST_STEP;
    if (jumped) this.effects.interrupt(step < 0);
    const seconds = jumped ? 0 : Math.max(0, step);
    const subject = frame.cars[clamp(this.followed, 0, frame.cars.length - 1)];
    this.aimCamera(shown, subject, blend, jumped ? Infinity : Math.max(elapsed, seconds), seconds);
    this.lastTime = now;
    const { lens } = shown.rig;
    atmosphere.follow(lens, this.pose.position, this.camera === "tv" ? STILL : subject.velocity, now);
    this.lights.begin(subject, this.pose, lens);
    this.placeCars(shown, frame, subject, blend, seconds);

    const engine = scene.getEngine();
    engine.beginFrame();
    const before = this.counters.drawCallsCounter.current;
    shown.world.update(frame, lens, this.settings, atmosphere.shadows, atmosphere.focus);
    shown.world.shine(frame, this.lights, lens, this.settings);
    this.lights.end();
    atmosphere.shade(this.cars);
    const mapCalls = this.counters.drawCallsCounter.current - before;
    scene.render();
    engine.endFrame();
    this.drawCalls = mapCalls + this.counters.drawCallsCounter.current;
    this.frames++;
  }

  roadPointAt(clientX: number, clientY: number): Vec3 | null {
    if (!this.shown) return null;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { track, rig } = this.shown;
    return pickRoad(track.line, rig.lens, (2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  resize(): void {
    // Resizing blanks a canvas, so it waits for the next picture.
    this.needsResize = true;
  }

  stats(): ViewStats {
    const { scene } = this;
    return {
      frames: this.frames,
      compiling: !scene.getEngine().areAllEffectsReady(),
      drawCalls: this.drawCalls,
      triangles: scene.getActiveIndices() / 3,
      meshes: scene.meshes.length,
      textures: scene.getEngine().getLoadedTexturesCache().length,
      materials: scene.materials.length,
      observers: countObservers(scene),
      rayLines: this.overlay.painter.count,
      quality: this.level,
    };
  }

  dispose(): void {
    this.shown = undefined;
    this.listeners.abort();
    this.sizeWatcher.disconnect();
    this.counters.dispose();
    this.scene.getEngine().dispose();
  }

  private listen(): void {
    const engine = this.scene.getEngine();
    engine.onContextLostObservable.add(() => {
      this.contextLost = true;
    });
    engine.onContextRestoredObservable.add(() => {
      this.contextLost = false;
      this.applyQuality();
      this.effects.interrupt(true);
    });
    this.sizeWatcher.observe(this.canvas);
    const turn = (around: number, up: number): void => {
      if (this.camera === "orbit") this.shown?.rig.turn(around, up);
    };
    watchGestures(
      this.canvas,
      { turn, zoom: (factor) => this.shown?.rig.zoom(this.camera, factor) },
      this.listeners.signal,
    );
  }

  private updateQuality(elapsed: number): void {
    if (this.quality === "auto") this.auto.count(elapsed);
    const level = this.quality === "auto" ? this.auto.level : this.quality;
    if (level === this.level) return;
    this.level = level;
    this.applyQuality();
  }

  private applyQuality(): void {
    Object.assign(this.settings, QUALITY_SETTINGS[this.level]);
    this.materials.setFilter(!this.software || this.level === "high");
    this.needsResize = true;
    this.madeFor = undefined;
  }

  private atmosphereFor(track: Track): Atmosphere {
    const { atmosphere, madeFor, conditions } = this;
    if (atmosphere && madeFor && madeFor.time === conditions.time && madeFor.weather === conditions.weather)
      return atmosphere;
    const palette = paletteUnder(track, this.conditions);
    this.atmosphere?.dispose();
    this.atmosphere = new Atmosphere(this.materials, track, palette, this.settings);
    this.lights.configure(palette, this.settings);
    this.effects.configure(this.settings.puffs, isRaining(palette));
    this.madeFor = this.conditions;
    return this.atmosphere;
  }

  private fit(): void {
    const { pixels, pixelRatio } = this.settings;
    const width = Math.max(1, this.canvas.clientWidth);
    const height = Math.max(1, this.canvas.clientHeight);
    const ratio = Math.min(window.devicePixelRatio, pixelRatio, Math.sqrt(pixels / (width * height)));
    this.scene.getEngine().setSize(Math.ceil(width * ratio), Math.ceil(height * ratio));
    this.needsResize = false;
  }

  private poseOf(car: CarFrame, blend: number): Pose {
    return this.pose.blend(car.previousPosition, car.previousRotation, car.position, car.rotation, blend);
  }

  /** The camera eases over `easing` seconds, while the race has moved on by `seconds`. */
  private aimCamera({ rig }: ShownTrack, subject: CarFrame, blend: number, easing: number, seconds: number): void {
    const pose = this.poseOf(subject, blend);
    const leapt = distance(pose.position, this.lastPosition) > LONGEST_LEAP + subject.speed * seconds;
    const cut = leapt || subject.index !== this.lastFollowed;
    this.lastFollowed = subject.index;
    this.lastPosition.copy(pose.position);
    const camera = this.looksBehind ? "behind" : this.camera;
    rig.update(camera, subject, pose, cut ? Infinity : easing, this.canvas.width / this.canvas.height);

    this.sceneCamera.lookThrough(rig.lens, this.settings.range);
    this.materials.setViewpoint(this.sceneCamera.position, this.settings.range);
  }

  private placeCars(
    { track, rig: { lens } }: ShownTrack,
    frame: Frame,
    subject: CarFrame,
    blend: number,
    seconds: number,
  ): void {
    const { cars, effects, lights, overlay, ribbons, lastTime: now } = this;
    ribbons.begin(this.sceneCamera);
    overlay.painter.count = 0;
    if (this.rays && subject.insight) overlay.drawPlan(subject.insight, track.closed, lens);
    cars.repaint(this.bodyColours);
    for (const car of frame.cars) {
      if (!car.onTrack) continue;
      const pose = this.poseOf(car, blend);
      cars.add(car, pose, blend, track.line, lens, this.settings);
      if (lights.isOn) lights.addCar(car, pose, cars.lampsOf(car), lens, this.settings.range);
      effects.follow(car, pose, now, seconds, lens);
      if (this.rays) overlay.drawRays(car, pose, car === subject);
    }
    if (this.ghost) cars.addGhost(this.ghost);
    const waypoints = this.waypoints ? (subject.insight?.waypoints ?? track.waypoints) : NO_WAYPOINTS;
    overlay.drawWaypoints(waypoints, subject.insight?.waypoint, lens);
    this.guideLine.draw(this.guide);
    effects.strike(frame, now);
    effects.draw(now, lens);
    cars.flush();
    ribbons.end();
  }
}

/** Starts drawing on a canvas, which needs a size from CSS. Throws an error in plain words if there is no WebGL 2. */
export function createRaceView(canvas: HTMLCanvasElement, options: RaceViewOptions = {}): RaceView {
  return new BabylonRaceView(canvas, options);
}
