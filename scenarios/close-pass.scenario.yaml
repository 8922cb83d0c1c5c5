# yaml-language-server: $schema=scenario.schema.json
# A car overtakes the rider with a set clearance between the two bodies.
# Try: kerbside close-pass --set clearance=0.5
version: 1
name: Close pass
description: Ride straight on. A car will overtake you, with more or less room.
seed: 11
duration: 240 # ends the run if the rider never gets to the finish

parameters:
  clearance: { default: 1, min: 0.3, max: 2.5, description: Metres between the bodies }
  carSpeed: { default: 12.5, min: 10, max: 17, description: The car's speed in m/s }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 0, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 0, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 10, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 0, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  # It reaches far behind the rider, so that the car has room for its run-up.
  - { id: main, name: Station Road, points: [[-160, 0], [330, 0]], laneWidth: 3.5 }

rider:
  start: { road: main, distance: 160 }
  finish: { road: main, distance: 400 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

actors:
  - { id: car, start: { road: main, distance: 100 }, route: [main], colour: "#a31c1f" }

conflicts:
  # The car waits behind the rider, then times its approach to draw level at this place.
  - { id: pass, actor: car, at: { road: main, distance: 310 }, clearance: $clearance, speed: $carSpeed }
