resource: [../base]
