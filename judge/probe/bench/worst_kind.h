/* Looks for the kind of input that is worst for each racer. Racing on every kind would take many
 * times as long, so each kind is run once at three sizes, and only a kind that stands out is raced.
 * Both functions follow a race on random inputs. */
#pragma once

#include "probe/bench/timing.h"

/* Gives each racer the samples and the verdict of its worst kind. */
void race_worst_kinds(Race *race);

/* The kind that seems worst for one racer; INPUT_RANDOM where none stands out. */
InputKind race_find_worst_kind(Race *race, Racer *racer);
