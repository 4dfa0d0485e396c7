// A character runs through a baked level and rides a lift, with no allocator.

#include "host.h"

int main(void) {
    SfError error = SF_INIT(SfError);
    SfLevel level = SF_INIT(SfLevel);
    CHECK(sf_level_open(&level, course_level, course_level_length, &error));
    SfWorld world = SF_INIT(SfWorld);
    world.level = &level;

    SfTuning tuning = SF_INIT(SfTuning);
    CHECK(sf_tuning_init(&tuning, SF_TUNING_KIND_CHARACTER, "adventure", &error));
    CHECK(sf_tuning_set(&tuning, "ground.speed", 6.0f, &error));
    SfCharacter hero = SF_INIT(SfCharacter);
    CHECK(sf_character_init(&hero, (SfVec3){0.0f, 0.0f, 0.0f}, &error));

    SfMover lift = SF_INIT(SfMover);
    lift.dimensions = (SfVec3){3.0f, 0.5f, 3.0f};
    lift.movement.position.y = -0.25f;
    lift.movement.velocity.y = 0.9375f;
    char movers[512];

    SfIntent intent = SF_INIT(SfIntent);
    SfReport report = SF_INIT(SfReport);
    SfBody body = SF_INIT(SfBody);
    int landings = 0;
    for (int tick = 0; tick < 600; tick++) {
        lift.movement.position.y += 1.0f / 64.0f;
        CHECK(sf_level_set_movers(&level, &lift, 1, movers, sizeof movers, &error));
        intent.motion.x = tick < 60 ? 0.0f : 1.0f;
        CHECK(sf_intent_set_button(&intent, SF_BUTTON_JUMP, tick % 90 >= 70, &error));
        CHECK(sf_character_step(&hero, &tuning, &intent, &world, 1.0f / 60.0f, &report, &error));

        SfStep step = SF_INIT(SfStep);
        CHECK(sf_report_read(&report, &step, &error));
        for (uint32_t index = 0; index < step.event_count; index++) {
            SfEvent event = SF_INIT(SfEvent);
            CHECK(sf_report_event(&report, index, &event, &error));
            landings += event.kind == SF_EVENT_KIND_LANDED;
        }
        CHECK(sf_character_read(&hero, &body, &error));
        host_print_hash(body.hash);
    }
    EXPECT(landings > 3 && body.position.x > 30.0f);
    lift.collider = UINT64_MAX;
    EXPECT(sf_level_set_movers(&level, &lift, 1, movers, sizeof movers, &error) == SF_STATUS_BAD_VALUE);
    return 0;
}
