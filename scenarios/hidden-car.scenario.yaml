# yaml-language-server: $schema=scenario.schema.json
# A car comes out from behind a building without giving way. A V2X message may warn the rider first.
# Try: kerbside hidden-car --set warning=false
version: 1
name: Hidden car
description: Ride straight on. Your bicycle can receive warnings from cars.
seed: 9
duration: 240

parameters:
  warning: { default: true, description: Whether the car sends a warning }
  notice: { default: 3, min: 1, max: 6, description: Seconds from the warning to the rider's arrival }
  gap: { default: 0.3, min: 0, max: 3, description: Seconds by which the car would miss an unwarned rider; 0 hits }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 0, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 0, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 0, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 0, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  - { id: main, name: Canal Street, points: [[-180, 0], [120, 0]], priority: 1, speedLimit: 30 }
  - { id: side, name: Dyers Lane, points: [[0, -130], [0, 110]], speedLimit: 30, pavement: 1.5 }

crossings:
  - { at: [0, 0], zebras: false }

scenery:
  buildings:
    # It stands right on the corner, and hides the side street.
    - { outline: [[-38, -6], [-5, -6], [-5, -40], [-38, -40]], levels: 4, type: apartments }

rider:
  vehicle: bicycleWithMinimap # the warning shows there as an arrow
  start: { road: main, distance: 15 }
  finish: { road: main, distance: 240 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

actors:
  - { id: car, start: { road: side, distance: 60 }, route: [side], colour: "#17181b" }

conflicts:
  # From `commit` seconds before the meeting the car no longer adapts, so a rider who brakes is better off for it.
  - { id: crossing, actor: car, at: [1.6, -2.3], gap: $gap, speed: 8, commit: $notice }

triggers:
  - id: v2x
    enabled: $warning
    at: [0, -2.3]
    secondsBefore: $notice
    do: [{ warn: Car from the right, from: car }]
