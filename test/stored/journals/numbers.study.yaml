version: 1
name: 2.10
order: listed
conditions:
  - { id: 1.0, scenario: street.scenario.yaml, duration: 1 }
  - { id: 02, scenario: street.scenario.yaml, duration: 1 }
  - { id: third, scenario: street.scenario.yaml, duration: 1 }
  - { id: fourth, scenario: street.scenario.yaml, duration: 1 }
  - { id: 5.50, scenario: street.scenario.yaml, duration: 1 }
questions: [{ id: ease, text: How easy? }]
