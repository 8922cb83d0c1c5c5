# yaml-language-server: $schema=scenario.schema.json
# An automated shuttle comes from the right on a collision course. It gives way or not, and may say that it will.
# Try: kerbside automated-car --set display=false
version: 1
name: Automated car
description: Ride straight on. You have the right of way, and some vehicles here drive themselves.
seed: 14
duration: 240

parameters:
  yields: { default: true, description: Whether the shuttle brakes }
  display: { default: true, description: Whether it lights its display }
  band: { default: "#20d8c8", description: The colour of its light band }
  text: { default: AFTER YOU, description: What it shows; at most 16 characters }
  rate: { default: 2, min: 1.8, max: 5, description: How hard it brakes in m/s² }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 4, min: 0, max: 30, description: Other cars in the streets around }
  cyclists: { default: 2, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 12, min: 0, max: 80, description: People on foot }

roads:
  - { id: main, name: Campus Way, points: [[-220, 0], [140, 0]], priority: 1, speedLimit: 30 }
  - { id: side, name: Library Lane, points: [[0, -190], [0, 150]], speedLimit: 30 }
  - { id: back, name: Park Side, points: [[-160, 100], [100, 100]], speedLimit: 30 }
  - { id: west, name: Gate Street, points: [[-160, 0], [-160, 100]], speedLimit: 30 }
  - { id: east, name: Hall Street, points: [[100, 0], [100, 100]], speedLimit: 30 }

crossings:
  - { at: [0, 0], zebras: false }

# Nothing stands on the corners, so that the shuttle is seen coming.
scenery: { fill: false }

rider:
  start: { road: main, distance: 80 }
  finish: { road: main, distance: 290 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers

actors:
  - { id: shuttle, type: van, start: { road: side, distance: 90 }, route: [side], colour: "#e9e9e6", reacts: false }

conflicts:
  - { id: crossing, actor: shuttle, at: [1.6, -2.3], gap: 0, speed: 8, commit: 4 }

triggers:
  # At 8 m/s it needs 18 m to stop at the gentlest rate.
  - { id: brakes, enabled: $yields, who: shuttle, at: [1.6, -25], radius: 1, do: [{ stop: shuttle, rate: $rate }] }
  - id: shows
    enabled: $display
    who: shuttle
    at: [1.6, -25]
    radius: 1
    do: [{ display: shuttle, band: $band, text: $text }]
  - { id: darkens, enabled: $display, at: { road: main, distance: 235 }, do: [{ display: shuttle }] }
  - { id: goes, enabled: $yields, at: { road: main, distance: 235 }, do: [{ resume: shuttle }] }
