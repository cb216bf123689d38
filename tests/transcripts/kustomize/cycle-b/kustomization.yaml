resources: [../cycle-a]
