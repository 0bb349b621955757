import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { distance, Vector } from "../math/vector.ts";
import { Lens } from "../view/cameras/lens.ts";
import { LONGEST_LEAP, Trail } from "../view/cameras/trail.ts";
import { Pose } from "../view/pose.ts";
import { CameraClearance } from "./camera-clearance.ts";
import { poseOf, requireCar, type ShownCar } from "./show.ts";

/** The upward part of a roof below which it says nothing of the ground's slope. */
const UPRIGHT = 0.6;

/** An ordinary Babylon.js camera, made by `addChaseCamera`. It sets its own place, aim and `fov` on each frame. */
export class ChaseCamera extends TargetCamera {
  private followed: ShownCar;
  private readonly trail = new Trail();
  private readonly lens = new Lens();
  private readonly pose = new Pose();
  private readonly clearance: CameraClearance;
  private readonly point = new Vector();
  private readonly upward = new Vector();
  private readonly aim = new Vector3();
  private readonly lastPosition = new Vector();

  /** @internal */
  constructor(car: ShownCar) {
    const scene = car.node.getScene();
    super("chase camera", new Vector3(), scene);
    this.followed = car;
    this.minZ = this.lens.near;
    this.clearance = new CameraClearance(scene);
    const observer = scene.onBeforeRenderObservable.add(() => this.follow(false));
    this.onDisposeObservable.add(() => observer.remove(true));
    this.follow(true);
  }

  /** The car that it follows. Set it to cut to another. */
  get car(): ShownCar {
    return this.followed;
  }

  set car(car: ShownCar) {
    requireCar(car, "A chase camera");
    this.followed = car;
    this.follow(true);
  }

  private follow(isCut: boolean): void {
    const { followed, trail, lens, point, upward } = this;
    if (followed.node.isDisposed()) return;
    const { frame, show } = followed;
    const pose = poseOf(followed, this.pose);
    const hasLeapt = distance(pose.position, this.lastPosition) > LONGEST_LEAP + frame.speed * show.elapsed;
    const seconds = isCut || hasLeapt ? Infinity : Math.max(show.elapsed, this.getEngine().getDeltaTime() / 1000);
    this.lastPosition.copy(pose.position);

    const { up } = pose;
    if (up.y > UPRIGHT && frame.wheels.some(({ grounded }) => grounded)) point.set(up.x / up.y, 1, up.z / up.y);
    else point.set(0, 1, 0);
    trail.follow(frame, pose, point, seconds);
    trail.placeChase(frame.model, pose, lens);
    point.copy(pose.position).addScaled(up, frame.model.height / 2).y += frame.model.height / 2;
    this.clearance.confine(lens.position, point, seconds);
    trail.aimChase(frame.model, pose, lens, point, upward);
    lens.aspect = this.getEngine().getAspectRatio(this);
    lens.widenIfNarrow();

    this.fov = lens.fov;
    this.position.set(lens.position.x, lens.position.y, lens.position.z);
    this.upVector.set(upward.x, upward.y, upward.z);
    this.setTarget(this.aim.set(point.x, point.y, point.z));
  }
}

/** Makes the game's chase camera the scene's active one. It keeps out of every physics body that isn't dynamic. */
export function addChaseCamera(car: ShownCar): ChaseCamera {
  requireCar(car, "addChaseCamera");
  const camera = new ChaseCamera(car);
  camera.getScene().activeCamera = camera;
  return camera;
}
