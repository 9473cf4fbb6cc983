# Long runs of the model's tests, with new programs each time, and the proof that they notice faults.

.PHONY: soak soak-model soak-faults
soak: soak-model soak-faults

soak-model: all
	$(GO) test -count=1 -timeout 1h ./capi/model -rapid.seed=0 -rapid.checks=20000 -crowds=100

soak-faults: | need-go
	$(GO) run ./capi/model/plant
