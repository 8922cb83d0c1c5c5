import { defineResource } from "../../base/ecs/world.ts";
import { Router } from "../../model/demand/router.ts";
import type { World } from "./world.ts";

export const worldRouter = defineResource((world: World) => new Router(world.scenario.network));
