export { createFpsCounter, type FpsCounter, type FpsCounterOptions } from "../view/fps-counter.ts";
export { createRayLines, type RayLines, type RaySource } from "../view/ray-lines.ts";
export { addCar, type CarOptions, type CollisionMasks } from "./add-car.ts";
export { enableFixedStep } from "./fixed-step.ts";
export type { SceneCar, SceneWheel } from "./scene-car.ts";
export { type SurfaceChoice, setSurface } from "./surfaces.ts";
