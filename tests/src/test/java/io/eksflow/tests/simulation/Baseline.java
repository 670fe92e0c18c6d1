package io.eksflow.tests.simulation;

import static java.util.Objects.requireNonNull;

import io.eksflow.sandbox.cloudformation.Mishaps;
import io.eksflow.tests.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One stage as it goes without faults: what it leaves, and where there is something to strike. */
record Baseline(Likeness account, List<String> statesEntered, int resourceOperations, Duration length) {
    private static final Map<Shape, Map<Stage, Baseline>> KNOWN = new ConcurrentHashMap<>();

    static Baseline of(Shape shape, Stage stage) {
        return requireNonNull(KNOWN.computeIfAbsent(shape, Baseline::live).get(stage));
    }

    private static Map<Stage, Baseline> live(Shape shape) {
        World world = World.create(0);
        var life = new Life(world, shape, Sabotage.NONE, false);
        Map<Stage, Baseline> stages = new EnumMap<>(Stage.class);
        for (Stage stage : shape.stages()) {
            List<String> states = new ArrayList<>();
            List<Instant> times = new ArrayList<>();
            life.onStateEntered((execution, state) -> {
                states.add(state);
                times.add(world.kernel().now());
            });
            Mishaps.Rule counter = world.account()
                    .cloudFormation()
                    .mishaps()
                    .delay(target -> true, Duration.ZERO)
                    .always();
            Likeness account = life.pass(stage, Ordeal.NONE, null).orElseThrow();
            stages.put(
                    stage,
                    new Baseline(
                            account,
                            states,
                            counter.struck(),
                            Duration.between(times.get(0), times.get(times.size() - 1))));
        }
        return stages;
    }
}
