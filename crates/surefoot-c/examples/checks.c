// The host's own world as callbacks, snapshots and packets, and what the interface refuses.

#include "host.h"

enum { FLOOR = 7 };
static const float TICK = 1.0f / 60.0f;
static SfError error = {.size = sizeof(SfError)};

// The host's physics: a floor at y = 0, which slides along +X at 1 m/s. `context` is how far it has gone.
static uint32_t sweep(void *context, const SfQuery *query, SfHit *hit) {
    (void)context;
    float gap = query->bottom.y - query->radius;
    if (!sf_query_accepts(query, FLOOR, 0, 1, 1) || query->direction.y >= 0.0f) return 0;
    hit->collider = FLOOR;
    hit->distance = gap > 0.0f ? gap / -query->direction.y : 0.0f;
    hit->point.x = query->bottom.x + query->direction.x * hit->distance;
    hit->point.z = query->bottom.z + query->direction.z * hit->distance;
    hit->normal.y = 1.0f;
    return hit->distance <= query->distance;
}

static void contacts(void *context, const SfQuery *query, void (*found)(void *, const SfHit *), void *sink) {
    (void)context;
    SfHit contact = SF_INIT(SfHit);
    contact.collider = FLOOR;
    contact.distance = query->bottom.y - query->radius;
    contact.point = (SfVec3){query->bottom.x, 0.0f, query->bottom.z};
    contact.normal.y = 1.0f;
    if (sf_query_accepts(query, FLOOR, 0, 1, 1) && contact.distance < query->distance) found(sink, &contact);
}

static uint32_t movement(void *context, uint64_t collider, SfMovement *out) {
    out->position.x = *(const float *)context;
    out->velocity.x = 1.0f;
    return collider == FLOOR;
}

static void movers(void *context, const SfQuery *query, void (*found)(void *, uint64_t), void *sink) {
    (void)context;
    if (sf_query_accepts(query, FLOOR, 0, 1, 1) && query->bottom.y <= 0.0f) found(sink, FLOOR);
}

static void material(void *context, uint64_t collider, SfVec3 point, SfMaterial *out) {
    (void)context, (void)collider, (void)point;
    out->id = 3;
}

static int is_near(float value, float expected) {
    return value > expected - 0.03f && value < expected + 0.03f;
}

static SfBody body_of(const SfCharacter *character) {
    SfBody body = SF_INIT(SfBody);
    CHECK(sf_character_read(character, &body, &error));
    return body;
}

static int says(const char *words) {
    for (const char *start = error.message; *start; start++) {
        size_t length = 0;
        while (words[length] && start[length] == words[length]) length++;
        if (!words[length]) return 1;
    }
    return 0;
}

static void ride_and_jump(SfCharacter *hero, SfTuning *tuning, SfWorld *world) {
    CHECK(sf_tuning_set(tuning, "jump.height", 1.25f, &error));
    SfIntent intent = SF_INIT(SfIntent);
    float highest = 0.0f;
    for (int tick = 0; tick < 120; tick++) {
        *(float *)world->context += TICK;
        CHECK(sf_intent_set_button(&intent, SF_BUTTON_JUMP, tick > 10, &error));
        uint8_t packed[16];
        SfIntent rounded = SF_INIT(SfIntent);
        CHECK(sf_intent_pack(&intent, packed, &error));
        CHECK(sf_intent_unpack(&rounded, packed, &error));
        CHECK(sf_character_step(hero, tuning, &rounded, world, TICK, 0, &error));
        if (body_of(hero).position.y > highest) highest = body_of(hero).position.y;
    }
    SfBody body = body_of(hero);
    EXPECT(is_near(highest, 1.25f) && is_near(body.position.x, 2.0f));
    EXPECT(body.mode == SF_MODE_IDLE && body.is_grounded && body.material == 3);
}

static void store_and_send(const SfCharacter *hero, const SfCharacter *old) {
    uint8_t bytes[2048];
    size_t length = 0, needed = 0;
    SfCharacter copy = SF_INIT(SfCharacter);
    EXPECT(sf_character_save(hero, 0, 0, &needed, &error) == SF_STATUS_NEEDS_ROOM);
    CHECK(sf_character_save(hero, bytes, sizeof bytes, &length, &error));
    EXPECT(needed == length && sf_character_load(&copy, bytes, length - 1, &error) == SF_STATUS_BAD_BYTES);
    CHECK(sf_character_load(&copy, bytes, length, &error));
    EXPECT(body_of(&copy).hash == body_of(hero).hash);

    copy = *old;
    CHECK(sf_character_write_delta(hero, old, bytes, sizeof bytes, &length, &error));
    EXPECT(sf_character_read_delta(&copy, hero, bytes, length, &error) == SF_STATUS_BAD_BYTES);
    EXPECT(body_of(&copy).hash == body_of(old).hash);
    CHECK(sf_character_read_delta(&copy, &copy, bytes, length, &error));
    EXPECT(body_of(&copy).hash == body_of(hero).hash);
}

static void adopt_and_fall_through(SfCharacter copy, const SfTuning *tuning, const SfWorld *world) {
    SfIntent tapped = SF_INIT(SfIntent);
    for (uint32_t change = 1; change <= 4; change++) {
        CHECK(sf_intent_set_button(&tapped, SF_BUTTON_JUMP, change % 2, &error));
    }
    CHECK(sf_character_adopt_buttons(&copy, &tapped, &error));
    CHECK(sf_character_step(&copy, tuning, &tapped, world, TICK, 0, &error));
    EXPECT(body_of(&copy).is_grounded);
    // The floor is on the first layer only.
    CHECK(sf_character_set_layers(&copy, 1, 2, &error));
    for (int tick = 0; tick < 30; tick++) CHECK(sf_character_step(&copy, tuning, &tapped, world, TICK, 0, &error));
    EXPECT(body_of(&copy).position.y < -1.0f);
}

static void refuse_bad_input(SfCharacter *hero, SfTuning *tuning, const SfWorld *world) {
    uint64_t before = body_of(hero).hash;
    SfIntent intent = SF_INIT(SfIntent), sizeless = {0};
    SfCharacter unborn = SF_INIT(SfCharacter);
    SfWorld empty = SF_INIT(SfWorld);
    SfTuning camera = SF_INIT(SfTuning);
    CHECK(sf_tuning_init(&camera, SF_TUNING_KIND_CAMERA, 0, &error));
    EXPECT(sf_character_step(0, tuning, &intent, world, TICK, 0, 0) == SF_STATUS_BAD_POINTER);
    EXPECT(sf_character_step(hero, tuning, &intent, &empty, TICK, 0, &error) == SF_STATUS_BAD_POINTER);
    EXPECT(sf_character_step(&unborn, tuning, &intent, world, TICK, 0, &error) == SF_STATUS_BAD_STRUCT);
    EXPECT(sf_character_step(hero, &camera, &intent, world, TICK, 0, &error) == SF_STATUS_BAD_STRUCT);
    EXPECT(sf_character_step(hero, tuning, &sizeless, world, TICK, 0, &error) && says("SF_INIT(SfIntent)"));
    EXPECT(sf_character_step(hero, tuning, &intent, world, -TICK, 0, &error) == SF_STATUS_BAD_VALUE);
    EXPECT(sf_tuning_set(tuning, "jump.hieght", 1.0f, &error) == SF_STATUS_BAD_VALUE && says("jump.hieght"));
    EXPECT(sf_tuning_set(tuning, "jump.height", -1.0f, &error) == SF_STATUS_BAD_VALUE && says("jump.height is -1"));
    EXPECT(sf_intent_set_button(&intent, 12, 1, &error) == SF_STATUS_BAD_VALUE);
    EXPECT(body_of(hero).hash == before);

    // A program that was built for a later release has longer structs, and works while it leaves the new fields zero.
    struct {
        SfIntent known;
        uint32_t added;
    } later = {SF_INIT(SfIntent), 0};
    later.known.size = sizeof later;
    CHECK(sf_character_step(hero, tuning, &later.known, world, TICK, 0, &error));
    later.added = 1;
    EXPECT(sf_character_step(hero, tuning, &later.known, world, TICK, 0, &error) == SF_STATUS_BAD_STRUCT);
}

static void *allocate(void *context, size_t bytes, size_t alignment) {
    (void)alignment;
    ++*(int *)context;
    return host_allocate(bytes);
}

static void release(void *context, void *memory, size_t bytes, size_t alignment) {
    (void)bytes, (void)alignment;
    --*(int *)context;
    host_release(memory);
}

static void refuse_bad_clips(SfCrowd *crowd, SfOrder order, const SfWorld *world) {
    const SfKey keys[] = {{0.0f, {0.0f, 0.0f, 0.0f}, 0.0f}, {1.0f, {0.0f, 0.0f, 2.0f}, 0.0f}};
    SfMarker hit = {9.0f, "hit"};
    SfClip roll = SF_INIT(SfClip);
    roll.kind = SF_CLIP_KIND_ACTION;
    roll.name = "roll";
    roll.keys = keys;
    roll.key_count = 2;
    roll.markers = &hit;
    roll.marker_count = 1;
    SfClips clips = SF_INIT(SfClips);
    CHECK(sf_clips_init(&clips, &error));
    EXPECT(sf_clips_add(&clips, &roll, &error) && says("idle's"));
    roll.id = 1;
    EXPECT(sf_clips_add(&clips, &roll, &error) && says("outside its clip"));
    hit.time = 0.5f;
    CHECK(sf_clips_add(&clips, &roll, &error));

    CHECK(sf_driver_perform(order.driver, &clips, "roll", 0, &error));
    EXPECT(sf_crowd_step(crowd, &order, 1, world, TICK, &error) && says("needs `clips`"));
    order.clips = &clips;
    CHECK(sf_crowd_step(crowd, &order, 1, world, TICK, &error));
    sf_clips_free(&clips);
}

static void keep_drivers(const SfTuning *tuning, const SfWorld *world) {
    static int blocks;
    // It is refused if anything above has allocated.
    SfAllocator allocator = {sizeof(SfAllocator), &blocks, allocate, release};
    CHECK(sf_set_allocator(&allocator, &error));
    SfDriver driver = SF_INIT(SfDriver), old = SF_INIT(SfDriver), copy = SF_INIT(SfDriver);
    SfCrowd crowd = SF_INIT(SfCrowd);
    CHECK(sf_crowd_init(&crowd, &error));
    CHECK(sf_driver_init(&driver, (SfVec3){0.0f, 1.0f, 0.0f}, &error));
    CHECK(sf_driver_init(&old, (SfVec3){0.0f, 0.0f, 0.0f}, &error));
    CHECK(sf_driver_init(&copy, (SfVec3){0.0f, 0.0f, 0.0f}, &error));
    CHECK(sf_driver_copy(&old, &driver, &error));
    SfOrder orders[2] = {SF_INIT(SfOrder)};
    orders[0].driver = &driver;
    orders[0].tuning = tuning;
    orders[1] = orders[0];
    EXPECT(sf_crowd_step(&crowd, orders, 2, world, TICK, &error) && says("the same driver"));
    CHECK(sf_crowd_step(&crowd, orders, 1, world, TICK, &error));

    static uint8_t bytes[8192];
    size_t length = 0;
    SfBody truth = SF_INIT(SfBody), body = SF_INIT(SfBody);
    CHECK(sf_driver_read(&driver, &truth, 0, &error));
    CHECK(sf_driver_write_delta(&driver, &old, bytes, sizeof bytes, &length, &error));
    EXPECT(sf_driver_read_delta(&old, &old, bytes, length, &error) == SF_STATUS_BAD_POINTER);
    CHECK(sf_driver_read_delta(&copy, &old, bytes, length, &error));
    CHECK(sf_driver_save(&copy, bytes, sizeof bytes, &length, &error));
    CHECK(sf_driver_load(&old, bytes, length, &error));
    CHECK(sf_driver_read(&old, &body, 0, &error));
    EXPECT(body.hash == truth.hash && blocks > 0);

    refuse_bad_clips(&crowd, orders[0], world);
    sf_crowd_free(&crowd);
    sf_driver_free(&driver);
    sf_driver_free(&old);
    sf_driver_free(&copy);
    sf_driver_free(&copy);
    EXPECT(blocks == 0 && sf_driver_read(&copy, &body, 0, &error) == SF_STATUS_BAD_STRUCT);
}

int main(void) {
    float slid = 0.0f;
    SfWorld world = SF_INIT(SfWorld);
    world.context = &slid;
    world.sweep = sweep;
    world.contacts = contacts;
    world.movement = movement;
    world.movers = movers;
    world.material = material;
    SfTuning tuning = SF_INIT(SfTuning);
    SfCharacter hero = SF_INIT(SfCharacter);
    CHECK(sf_tuning_init(&tuning, SF_TUNING_KIND_CHARACTER, 0, &error));
    CHECK(sf_character_init(&hero, (SfVec3){0.0f, 0.0f, 0.0f}, &error));
    const SfCharacter start = hero;

    ride_and_jump(&hero, &tuning, &world);
    store_and_send(&hero, &start);
    adopt_and_fall_through(hero, &tuning, &world);
    refuse_bad_input(&hero, &tuning, &world);
    keep_drivers(&tuning, &world);
    return 0;
}
