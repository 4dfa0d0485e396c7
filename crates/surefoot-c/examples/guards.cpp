// Three guards with a gait chase a player onto a roof, over a navmesh with links, while a camera follows.

#include "host.h"

namespace {

constexpr int GUARDS = 3;
constexpr float TICK = 1.0f / 60.0f;
constexpr uint32_t RUN_CLIP = 1;

// Frees what it holds at the end of its scope.
template <typename T, void (*free)(T *)>
struct Owned : T {
    Owned() : T{} { this->size = sizeof(T); }
    Owned(const Owned &) = delete;
    ~Owned() { free(this); }
};

SfTuning make_tuning(SfTuningKind kind, const char *preset) {
    SfError error = SF_INIT(SfError);
    SfTuning tuning = SF_INIT(SfTuning);
    CHECK(sf_tuning_init(&tuning, kind, preset, &error));
    return tuning;
}

void add_run(SfClips *clips) {
    SfError error = SF_INIT(SfError);
    const SfKey keys[] = {{0.0f, {0.0f, 0.0f, 0.0f}, 0.0f}, {0.75f, {0.0f, 0.0f, 3.0f}, 0.0f}};
    const SfMarker footfall = {0.25f, "footfall"};
    SfClip run = SF_INIT(SfClip);
    run.kind = SF_CLIP_KIND_GAIT;
    run.id = RUN_CLIP;
    run.keys = keys;
    run.key_count = 2;
    run.markers = &footfall;
    run.marker_count = 1;
    CHECK(sf_clips_add(clips, &run, &error));
}

// The weight that the game's animator would give the run.
float run_weight(const SfDriver *driver, const SfClips *clips) {
    SfError error = SF_INIT(SfError);
    SfLayer layers[16] = {SF_INIT(SfLayer)};
    size_t count = 0;
    CHECK(sf_driver_layers(driver, clips, 0.0f, layers, 16, &count, &error));
    while (count > 0 && layers[count - 1].id != RUN_CLIP) count--;
    return count > 0 ? layers[count - 1].weight : 0.0f;
}

}  // namespace

int main() {
    SfError error = SF_INIT(SfError);
    SfAllocator allocator = SF_INIT(SfAllocator);
    allocator.allocate = [](void *, size_t bytes, size_t) { return host_allocate(bytes); };
    allocator.release = [](void *, void *memory, size_t, size_t) { host_release(memory); };
    CHECK(sf_set_allocator(&allocator, &error));

    SfLevel level = SF_INIT(SfLevel);
    SfNavmesh navmesh = SF_INIT(SfNavmesh);
    CHECK(sf_level_open(&level, course_level, course_level_length, &error));
    CHECK(sf_navmesh_open(&navmesh, course_navmesh, course_navmesh_length, &error));
    SfWorld world = SF_INIT(SfWorld);
    world.level = &level;

    const SfTuning body = make_tuning(SF_TUNING_KIND_CHARACTER, "adventure");
    const SfTuning view = make_tuning(SF_TUNING_KIND_CAMERA, "follow");
    SfTuning agent = make_tuning(SF_TUNING_KIND_AGENT, "combat");
    CHECK(sf_tuning_set(&agent, "route.traverse", 1.0f, &error));
    Owned<SfClips, sf_clips_free> clips;
    CHECK(sf_clips_init(&clips, &error));
    add_run(&clips);

    // The first is the player, who stands on the tunnel's roof.
    Owned<SfDriver, sf_driver_free> drivers[1 + GUARDS];
    SfOrder orders[1 + GUARDS];
    SfReport report = SF_INIT(SfReport);
    const SfVec3 roof = {37.0f, 1.6f, 0.0f};
    for (int index = 0; index <= GUARDS; index++) {
        CHECK(sf_driver_init(&drivers[index], index == 0 ? roof : SfVec3{26.0f + 2.0f * index, 0.0f, 12.0f}, &error));
        SfOrder &order = orders[index] = SF_INIT(SfOrder);
        order.driver = &drivers[index];
        order.tuning = &body;
        if (index > 0) {
            order.errand = SF_ERRAND_CHASE;
            order.goal = roof;
            order.agent_tuning = &agent;
            order.navmesh = &navmesh;
            order.clips = &clips;
        }
    }
    orders[0].report = &report;

    Owned<SfCrowd, sf_crowd_free> crowd;
    SfCamera camera = SF_INIT(SfCamera);
    CHECK(sf_crowd_init(&crowd, &error));
    CHECK(sf_camera_init(&camera, &error));
    SfFrame frame = SF_INIT(SfFrame);
    frame.seconds = TICK;
    frame.look_right = 0.01f;
    SfBody seen = SF_INIT(SfBody);
    uint32_t footfalls = 0;
    for (int tick = 0; tick < 900; tick++) {
        CHECK(sf_crowd_step(&crowd, orders, 1 + GUARDS, &world, TICK, &error));
        SfShot shot = SF_INIT(SfShot);
        CHECK(sf_camera_step(&camera, &view, &report, &frame, &world, &shot, &error));

        uint32_t camera_bits = 0;
        __builtin_memcpy(&camera_bits, &shot.position.x, sizeof camera_bits);
        uint64_t hash = camera_bits;
        for (const SfDriver &driver : drivers) {
            SfAgent state = SF_INIT(SfAgent);
            CHECK(sf_driver_read(&driver, &seen, &state, &error));
            hash ^= seen.hash;
            footfalls += state.marker_count;
        }
        host_print_hash(hash);
        EXPECT(tick != 60 || run_weight(&drivers[1], &clips) > 0.5f);
    }
    EXPECT(footfalls > 6 && seen.position.y > 1.5f);
    orders[1].errand = SF_ERRAND_PATROL;
    EXPECT(sf_crowd_step(&crowd, orders, 1 + GUARDS, &world, TICK, &error) == SF_STATUS_BAD_VALUE);
    return 0;
}
