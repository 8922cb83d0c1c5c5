# yaml-language-server: $schema=scenario.schema.json
# A van overtakes the rider and turns right, across the bike lane.
# Try: kerbside right-hook --set gap=0.4
version: 1
name: Right hook
description: Ride straight on along the bike lane. You have priority.
seed: 5
duration: 240

parameters:
  gap: { default: 1, min: 0, max: 4, description: Seconds by which the van is clear before the rider comes; 0 hits }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 0, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 0, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 0, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 0, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  - { id: main, name: Mill Road, points: [[-300, 0], [130, 0]], bikeLane: true, priority: 1 }
  - { id: side, name: Orchard Lane, points: [[0, 0], [0, -130]], speedLimit: 30 }

crossings:
  - { at: [0, 0], zebras: false }

rider:
  start: { road: main, distance: 100 }
  finish: { road: main, distance: 370 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

actors:
  - { id: van, type: van, start: { road: main, distance: 85 }, route: [main, side], colour: "#ecece9" }

conflicts:
  # The place need only be near where the two paths cross. The gap is kept between the outlines of the bodies.
  - { id: hook, actor: van, at: [-3, -4], gap: $gap, speed: 5.5 }
