module judge/driver

go 1.21
