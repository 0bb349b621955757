import type { IPhysicsCollisionEvent } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bodyKey, type Havok } from "../physics/havok.ts";
import { verifyExports } from "../physics/verify-exports.ts";
import { type BodyTag, Contact, HOSTS_WALL, isTouch, LEVEL_ENOUGH, World } from "../physics/world.ts";
import { havokOf } from "./fixed-step.ts";

const tags = new WeakMap<HavokPlugin, Map<number, BodyTag>>();

/** A scene's Havok, once it is known to be one that cars can use. */
export function checkedHavok(scene: Scene): Havok {
  const { plugin } = havokOf(scene);
  if (scene.floatingOriginMode)
    throw new Error("Whisker's cars need one physics world. Turn off the scene's floating origin.");
  verifyExports(plugin._hknp as Havok);
  return plugin._hknp as Havok;
}

/** What Whisker's bodies in a scene are, by their keys. A track's are there before any car is. */
export function tagsOf(scene: Scene): Map<number, BodyTag> {
  const { plugin } = havokOf(scene);
  const known = tags.get(plugin) ?? new Map();
  tags.set(plugin, known);
  return known;
}

/** A host's world. Havok gives each contact once, and to Babylon, so they are taken from there. */
export class SceneWorld extends World {
  /** Nothing is known of what a host has put there. */
  override lowestThing = 0;
  private readonly contacts: Contact[] = [];
  private readonly observers: readonly { remove(defer: boolean): void }[];

  constructor(scene: Scene) {
    const { plugin } = havokOf(scene);
    super(checkedHavok(scene), plugin.world, tagsOf(scene));
    this.observers = [
      scene.onBeforePhysicsObservable.add(() => this.contacts.splice(0)),
      // First, since a host's own observer may dispose of either body.
      plugin.onCollisionObservable.add((event) => this.note(event), undefined, true),
    ];
  }

  override forEachContact(visit: (contact: Contact) => void): void {
    for (const contact of this.contacts) visit(contact);
  }

  override dispose(): void {
    for (const observer of this.observers) observer.remove(true);
    super.dispose();
  }

  private note({ collider, collidedAgainst, point, normal, impulse, distance }: IPhysicsCollisionEvent): void {
    if (!point || !normal || !isTouch(impulse, distance)) return;
    const untagged = Math.abs(normal.y) < LEVEL_ENOUGH ? HOSTS_WALL : undefined;
    const [a, b] = [collider, collidedAgainst].map((body) => this.tagOfBody(body) ?? untagged);
    if (!a || !b || (a.kind !== "car" && b.kind !== "car")) return;
    const contact = Object.assign(new Contact(), { a, b, impulse });
    contact.point.copy(point);
    contact.normal.copy(normal);
    this.contacts.push(contact);
  }

  /** An instanced body, which is never one of ours, has no id of its own. */
  private tagOfBody({ _pluginData: data }: PhysicsBody): BodyTag | undefined {
    return data && this.tagOf(bodyKey(data.hpBodyId[0]));
  }
}
