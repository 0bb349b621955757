import type { Insight } from "../../drivers/driver.ts";
import { distance, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import type { Waypoint } from "../../track/types.ts";
import type { Lens } from "../cameras/lens.ts";
import { Pose } from "../pose.ts";
import { RAY_COLOURS, SPEED_COLOURS } from "../ray-colours.ts";
import { mix, type Paint, paintFromCss, WHITE } from "../shapes/paint.ts";
import { ring, Shape } from "../shapes/shape.ts";
import type { Materials } from "./materials.ts";
import { Instances } from "./meshes.ts";
import { RayPainter } from "./ray-painter.ts";
import { Pen, type Ribbons } from "./ribbons.ts";

const PATH = paintFromCss(RAY_COLOURS.path);
const PATH_PEN = new Pen(3.5);
const AIM = paintFromCss(RAY_COLOURS.aim);
const [SLOW, MIDDLING, FAST] = SPEED_COLOURS.map(paintFromCss);
/** Metres from the camera within which the racing line and the waypoints are drawn. */
const LINE_RANGE = 380;
const WAYPOINT_RANGE = 220;

/** A unit sphere with smooth normals. */
function sphereShape(): Shape {
  const [sides, bands] = [20, 10];
  const shape = new Shape();
  const rings = Array.from({ length: bands + 1 }, (_, band) => {
    const angle = (Math.PI * band) / bands;
    return ring(sides, Math.sin(angle), [0, -Math.cos(angle), 0]).map((point) => shape.vertex(point, point, WHITE));
  });
  for (let band = 0; band < bands; band++) {
    for (let i = 0; i < sides; i++) {
      const next = (i + 1) % sides;
      shape.join([rings[band][i], rings[band][next], rings[band + 1][next], rings[band + 1][i]]);
    }
  }
  return shape;
}

function speedPaint(fraction: number): Paint {
  return fraction < 0.5 ? mix(SLOW, MIDDLING, 2 * fraction) : mix(MIDDLING, FAST, 2 * fraction - 1);
}

/** Shows what the drivers sense and intend. */
export class InsightOverlay {
  readonly painter: RayPainter;
  private readonly spheres: Instances;
  private readonly pose = new Pose();
  private readonly pen = new Pen(5);
  private readonly from = new Vector();
  private readonly to = new Vector();

  constructor(
    materials: Materials,
    private readonly ribbons: Ribbons,
  ) {
    this.painter = new RayPainter(ribbons);
    this.spheres = new Instances(sphereShape().arrays(), "bubble", materials);
  }

  /** The followed car's lines are bolder, so that they can be told from the rest. */
  drawRays(car: CarFrame, pose: Pose, followed: boolean): void {
    const { painter } = this;
    painter.bold = followed;
    painter.shift.copy(pose.position).addScaled(car.position, -1);
    painter.rays(car.rays);
    painter.rays(car.extraRays);
    if (car.insight && car.rays.length > 0) painter.aim(car.rays[0].origin, car.insight.aim);
  }

  drawPlan(insight: Insight, closed: boolean, lens: Lens): void {
    if (insight.line) this.drawLine(insight.line, closed, lens);
    const path = insight.path?.() ?? [];
    for (let i = 1; i < path.length; i++) {
      this.from.set(path[i - 1].x, path[i - 1].y + 0.22, path[i - 1].z);
      this.to.set(path[i].x, path[i].y + 0.22, path[i].z);
      this.ribbons.line(this.from, this.to, PATH, PATH_PEN);
    }
  }

  /** Draws these spheres, with one of them picked out. */
  drawWaypoints(waypoints: readonly Waypoint[], current: number | undefined, lens: Lens): void {
    for (let i = 0; i < waypoints.length; i++) {
      const { x, y, z, radius } = waypoints[i];
      if (!lens.sees(this.pose.position.set(x, y, z), radius, WAYPOINT_RANGE)) continue;
      this.spheres.add(this.pose, radius).tint(i === current ? AIM : WHITE, i === current ? 0.36 : 0.13);
    }
    this.spheres.flush();
  }

  private drawLine({ x, y, z, speed }: NonNullable<Insight["line"]>, closed: boolean, lens: Lens): void {
    const { from, to, pen } = this;
    let slowest = Infinity;
    let fastest = 0;
    for (let i = 0; i < speed.length; i++) {
      slowest = Math.min(slowest, speed[i]);
      fastest = Math.max(fastest, speed[i]);
    }
    for (let i = 0, last = closed ? x.length - 1 : 0; i < x.length; last = i++) {
      const away = distance(to.set(x[i], y[i] + 0.12, z[i]), lens.position);
      if (away > LINE_RANGE) continue;
      const paint = speedPaint(1 - (fastest - speed[i]) / Math.max(1, fastest - slowest));
      pen.opacity = Math.min(0.9, 4 * (1 - away / LINE_RANGE));
      pen.endOpacity = pen.opacity;
      this.ribbons.line(from.set(x[last], y[last] + 0.12, z[last]), to, paint, pen);
    }
  }
}
