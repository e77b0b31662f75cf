/* Where each compared field lives. The order and names are the engine's, which a test checks.
 *
 * F(name, place) is a plain field. D(name, read, write) is derived; its write, of `value`, is there
 * so that a test can alter it. T(name, read) is a figure that nothing may write.
 * WITHIN(place, NAME, record) stands for NAME_FIELDS(record), which all lie within that place. While
 * the place stays the same, the search for changes passes over them at once.
 */
#ifndef DV_FIELDS_H
#define DV_FIELDS_H

#define WITHIN(place, group, record) group##_FIELDS(record)

/* A family that keeps these for each house has said how. */
#ifndef TALLY
#define TALLY(name, member) F(name, g_scenario.member)
#define FIGURE(name, place) F(name, place)
#define FIXED_FIGURE(name, place) T(name, place)
#endif

#define PARTS(X) \
	X(GAME) X(DEFAULT_TILE) X(TILE) X(HOUSE) X(STRUCTURE) X(STRUCTURE_ORDER) X(UNIT) X(UNIT_ORDER) \
	X(EXPLOSION) X(CATALOGUE) X(STRUCTURE_TABLE) X(UNIT_TABLE) X(HOUSE_TABLE) X(TERRAIN_TABLE) \
	X(LAYOUT_TABLE) X(MAP_TABLE) X(SCENARIO) X(PICTURES) X(TEAM) X(REINFORCEMENT) X(INI_ANSWER) \
	X(ORDER_TABLE) X(EXPLOSION_TABLE) X(ANIMATION_TABLE) X(PROBE_TABLE) X(SIDE_TABLE) X(INTERFACE) \
	X(SCREEN) X(SAVED)
#define PART_NUMBER(part) PART_##part,
enum { PARTS(PART_NUMBER) PART_COUNT };

/* These have one field each, which observe.c reads by itself. */
#define STRUCTURE_ORDER_FIELDS T(slot, )
#define UNIT_ORDER_FIELDS T(slot, )
#define PICTURES_FIELDS T(byte, )
#define INI_ANSWER_FIELDS T(byte, )
#define SAVED_FIELDS T(byte, )

#define GAME_FIELDS \
	F(clock, g_timerGame) F(enhanced, g_dune2_enhanced) F(player, g_playerHouseID) \
	F(mission_index, g_campaignID) F(scenario_number, g_scenarioID) \
	F(speed, g_gameConfig.gameSpeed) F(map_size, g_scenario.mapScale) \
	F(camera, g_viewportPosition) F(lenient, g_validateStrictIfZero) \
	F(allowance, g_playerCreditsNoSilo) F(next_upkeep, g_tickHousePowerMaintenance) \
	TALLY(score, score) TALLY(killed_allied, killedAllied) \
	TALLY(killed_enemy, killedEnemy) TALLY(destroyed_allied, destroyedAllied) \
	TALLY(destroyed_enemy, destroyedEnemy) TALLY(harvested_allied, harvestedAllied) \
	TALLY(harvested_enemy, harvestedEnemy) D(battle_music, g_musicInBattle < 0 ? 0 : g_musicInBattle, g_musicInBattle = (int16)value) \
	F(team_alerted, Team_Get_ByIndex(0)->script.variables[4]) \
	F(missile_countdown, g_houseMissileCountdown) F(last_starport, g_structureIndex) \
	F(second_clock, g_timerGUI)

#define SLOT(name, object, get) D(name, object != NULL ? (int32_t)(object - get(0)) + 1 : 0, object = value ? get((uint16)(value - 1)) : NULL)
#define INTERFACE_FIELDS \
	F(cursor, g_selectionType) SLOT(selected, g_unitSelected, Unit_Get_ByIndex) \
	SLOT(ordered, g_unitActive, Unit_Get_ByIndex) F(order, g_activeAction) \
	SLOT(placing, g_structureActive, Structure_Get_ByIndex) F(placing_kind, g_structureActiveType) \
	F(earlier_selection, g_structureActivePosition) SLOT(missile, g_unitHouseMissile, Unit_Get_ByIndex) \
	F(shown_credits, g_playerCredits) D(hints_off, !g_gameConfig.hints, g_gameConfig.hints = !value) \
	F(hints_shown, g_hintsShown1) F(ending, ending)

#define SCREEN_FIELDS \
	F(music, g_gameConfig.music) F(sounds, g_gameConfig.sounds) F(auto_scroll, g_gameConfig.autoScroll) \
	D(clock_stopped, is_clock_stopped(), Timer_SetTimer(TIMER_GAME, !value)) \
	F(pointer_x, g_mouseX) F(pointer_y, g_mouseY) F(pointer_picture, g_cursorSpriteID) \
	F(map_pointer_picture, g_cursorDefaultSpriteID) F(ignores_drag, g_var_37B8) F(fade_due, g_viewport_fadein) \
	F(site, g_selectionState) F(outline_width, g_selectionWidth) F(outline_height, g_selectionHeight) \
	F(caption, g_viewportMessageCounter) D(buttons, panel_buttons(-1), panel_buttons(value)) \
	D(battle_tune, g_musicInBattle < 0, g_musicInBattle = (int16)-value) F(mentat_visits, mentat_visits) \
	F(left, has_left)

#define DEFAULT_TILE_FIELDS TILE_FIELDS
#define TILE_FIELDS \
	F(ground, t->groundTileID) F(base, *base) F(overlay, t->overlayTileID) F(owner, t->houseID) \
	F(occupant, t->index) F(unveiled, t->isUnveiled) F(has_unit, t->hasUnit) \
	F(has_structure, t->hasStructure) F(has_animation, t->hasAnimation) \
	F(has_explosion, t->hasExplosion)

#define LOST(n) F(lost_kind_##n, h->ai_structureRebuild[n][0]) F(lost_at_##n, h->ai_structureRebuild[n][1])
#define HOUSE_FIELDS \
	F(present, h->flags.used) F(human, h->flags.human) F(was_attacked, h->flags.doneFullScaleAttack) \
	F(ai_active, h->flags.isAIActive) F(radar, h->flags.radarActivated) F(credits, h->credits) \
	F(storage, h->creditsStorage) F(quota, h->creditsQuota) F(power_made, h->powerProduction) \
	F(power_used, h->powerUsage) F(windtraps, h->windtrapCount) F(owned, h->structuresBuilt) \
	F(units, h->unitCount) F(unit_cap, h->unitCountMax) F(enemies_seen, h->unitCountEnemy) \
	F(allies_seen, h->unitCountAllied) F(harvesters_due, h->harvestersIncoming) \
	F(palace_x, h->palacePosition.x) F(palace_y, h->palacePosition.y) \
	F(unit_alarm, h->timerUnitAttack) F(worm_alarm, h->timerSandwormAttack) \
	F(base_alarm, h->timerStructureAttack) F(starport_time, h->starportTimeLeft) \
	F(starport_link, h->starportLinkedID) LOST(0) LOST(1) LOST(2) LOST(3) LOST(4)

#define STACK(it, n) F(stack_##n, (it).stack[n])
#define STACK_FIELDS(it) \
	STACK(it, 0) STACK(it, 1) STACK(it, 2) STACK(it, 3) STACK(it, 4) STACK(it, 5) STACK(it, 6) STACK(it, 7) \
	STACK(it, 8) STACK(it, 9) STACK(it, 10) STACK(it, 11) STACK(it, 12) STACK(it, 13) STACK(it, 14)
#define COUNTER(it, program) \
	D(script_counter, (it).script != NULL ? (uint16)((it).script - program->start) : 0, (it).script = program->start + value)
#define SCRIPT_FIELDS(it, program) \
	COUNTER(it, program) F(script_result, (it).returnValue) F(script_frame, (it).framePointer) \
	F(script_top, (it).stackPointer) F(script_nested, (it).isSubroutine) WITHIN((it).stack, STACK, it)

#define FLAG_FIELDS(bits) \
	F(used, bits.used) F(alive, bits.allocated) F(off_map, bits.isNotOnMap) F(is_unit, bits.isUnit) \
	F(smoking, bits.isSmoking) F(second_shot_due, bits.fireTwiceFlip) F(flicker, bits.animationFlip) \
	F(big, bits.bulletIsBig) F(wobbling, bits.isWobbling) F(loaded, bits.inTransport) \
	F(from_scenario, bits.byScenario) F(decays, bits.degrades) F(highlighted, bits.isHighlighted) \
	F(redraw, bits.isDirty) F(repairing, bits.repairing) F(on_hold, bits.onHold) F(upgrading, bits.upgrading)
#define VARIABLE_FIELDS(variables) \
	F(script_task, variables[0]) F(script_eaten, variables[1]) F(script_aim, variables[2]) \
	F(script_player, variables[3]) F(booking, variables[4])
#define OBJECT_FIELDS \
	F(slot, it->o.index) F(kind, it->o.type) F(owner, it->o.houseID) F(x, it->o.position.x) \
	F(y, it->o.position.y) F(hitpoints, it->o.hitpoints) F(link, it->o.linkedID) \
	F(seen_by, it->o.seenByHouses) WITHIN(it->o.flags, FLAG, it->o.flags.s) \
	D(script_loaded, it->o.script.script != NULL, it->o.script.script = value ? g_scriptUnit->start : NULL) \
	F(script_delay, it->o.script.delay) WITHIN(it->o.script.variables, VARIABLE, it->o.script.variables)

#define STRUCTURE_FIELDS OBJECT_FIELDS \
	F(builder, it->creatorHouseID) F(picture_offset, it->rotationSpriteDiff) \
	F(product, it->objectType) F(upgrade_level, it->upgradeLevel) \
	F(upgrade_left, it->upgradeTimeLeft) F(countdown, it->countDown) \
	F(owed, it->buildCostRemainder) F(activity, it->state) F(powered_hitpoints, it->hitpointsMax) \
	SCRIPT_FIELDS(it->o.script, g_scriptStructure)

#define STEP(route, n) F(route_##n, route[n])
#define ROUTE_FIELDS(steps) \
	F(route, steps[0]) STEP(steps, 1) STEP(steps, 2) STEP(steps, 3) STEP(steps, 4) STEP(steps, 5) STEP(steps, 6) \
	STEP(steps, 7) STEP(steps, 8) STEP(steps, 9) STEP(steps, 10) STEP(steps, 11) STEP(steps, 12) STEP(steps, 13)
#define HEADING(name, place) D(name, (uint8)place, place = (int8)value)
#define TURN_FIELDS(turns) \
	HEADING(facing, turns[0].current) HEADING(facing_goal, turns[0].target) F(turn_rate, turns[0].speed) \
	HEADING(turret_facing, turns[1].current) HEADING(turret_goal, turns[1].target) F(turret_rate, turns[1].speed)
#define UNIT_FIELDS OBJECT_FIELDS \
	F(order, it->actionID) F(next_order, it->nextActionID) F(target, it->targetAttack) \
	F(move_target, it->targetMove) F(origin, it->originEncoded) \
	F(destination_x, it->currentDestination.x) F(destination_y, it->currentDestination.y) \
	F(distance_left, it->distanceToDestination) F(reload, it->fireDelay) F(load, it->amount) \
	F(deviation, it->deviated) F(deviated_to, it->deviatedHouse) F(last_x, it->targetLast.x) \
	F(last_y, it->targetLast.y) F(earlier_x, it->targetPreLast.x) F(earlier_y, it->targetPreLast.y) \
	WITHIN(it->orientation, TURN, it->orientation) F(stride, it->speed) F(pace, it->speedPerTick) \
	F(progress, it->speedRemainder) F(throttle, it->movingSpeed) F(frame, it->spriteOffset) \
	F(frame_timer, it->timer) F(wobble, it->wobbleIndex) F(blink, it->blinkCounter) \
	F(team, it->team) WITHIN(it->route, ROUTE, it->route) SCRIPT_FIELDS(it->o.script, g_scriptUnit)

#define EXPLOSION_FIELDS \
	D(shown, e->commands != NULL, e->commands = value ? g_table_explosion[0] : NULL) \
	D(kind, explosion_kind(e), e->commands = g_table_explosion[below(EXPLOSIONTYPE_MAX, value)]) \
	F(x, e->position.x) F(y, e->position.y) F(step, e->current) F(due, e->timeOut) \
	F(picture, e->spriteID)

#define CATALOGUE_FIELDS F(offered, info->available) F(stock, *stock)

#define TYPE_FIELDS \
	F(cost, it->o.buildCredits) F(build_time, it->o.buildTime) F(hitpoints, it->o.hitpoints) \
	F(sight, it->o.fogUncoverRadius) FIGURE(first_mission, it->o.availableCampaign) \
	F(build_priority, it->o.priorityBuild) F(target_priority, it->o.priorityTarget) \
	F(sort_priority, it->o.sortPriority) T(requires, it->o.structuresRequired) \
	FIXED_FIGURE(upgrade_needed, it->o.upgradeLevelRequired) T(houses, it->o.availableHouse) \
	T(text_id, it->o.stringID_full)

#define STRUCTURE_TABLE_FIELDS TYPE_FIELDS \
	T(survivor_chance, it->o.spawnChance) T(storage, it->creditsStorage) T(power_use, it->powerUsage) \
	T(width, g_table_structure_layoutSize[it->layout].width) \
	T(height, g_table_structure_layoutSize[it->layout].height) \
	T(aim_x, g_table_structure_layoutTileDiff[it->layout].x) \
	T(aim_y, g_table_structure_layoutTileDiff[it->layout].y) T(picture, it->iconGroup) \
	T(animated, it->animationIndex[0] != 0xFF) T(products, product_bits(it)) \
	FIXED_FIGURE(upgrade_mission_0, it->upgradeCampaign[0]) FIXED_FIGURE(upgrade_mission_1, it->upgradeCampaign[1]) \
	FIXED_FIGURE(upgrade_mission_2, it->upgradeCampaign[2]) T(factory, it->o.flags.factory) \
	T(needs_bare_rock, it->o.flags.notOnConcrete) T(has_dock, it->o.flags.busyStateIsIncoming) \
	T(admits, it->enterFilter) T(can_be_stormed, it->o.flags.conquerable) \
	T(idle_animation, it->animationIndex[0]) T(busy_animation, it->animationIndex[1]) \
	T(ready_animation, it->animationIndex[2]) T(short_text_id, it->o.stringID_abbrev) \
	T(hint_id, it->o.hintStringID)

#define UNIT_TABLE_FIELDS TYPE_FIELDS \
	F(range, it->fireDistance) F(damage, it->damage) F(fire_delay, it->fireDelay) \
	F(speed, it->movingSpeedFactor) T(short_text_id, it->o.stringID_abbrev) \
	T(first_slot, it->indexStart) T(last_slot, it->indexEnd) T(movement, it->movementType) \
	T(size, it->dimension) T(turn_speed, it->turningSpeed) T(player_order, it->o.actionsPlayer[3]) \
	T(computer_order, it->actionAI) T(blast, it->explosionType) T(weapon, it->bulletType) \
	T(sound, (int16)it->bulletSound) T(has_turret, it->o.flags.hasTurret) \
	T(dies_silently, it->o.flags.noMessageOnDeath) T(explodes_on_arrival, it->flags.isBullet) \
	T(ignores_sonic, it->flags.sonicProtection) T(stays_on_map, it->flags.mustStayInMap) \
	T(fires_twice, it->flags.firesTwice) T(bursts_on_sand, it->flags.impactOnSand) \
	T(ignores_gas, it->flags.isNotDeviatable) T(scatters, it->flags.notAccurate) \
	T(crewed, it->flags.isNormalUnit) T(survivor_chance, it->o.spawnChance) \
	T(pace_of_frames, it->animationSpeed) T(can_be_lifted, it->o.flags.canBePickedUp) \
	T(thinks_off_screen, it->o.flags.scriptNoSlowdown) T(targets_aircraft, it->o.flags.targetAir) \
	T(is_a_target, it->o.flags.priority) T(explodes_on_death, it->flags.explodeOnDeath) \
	T(wobbles, it->flags.canWobble) T(crushes, it->flags.isTracked) \
	T(is_one_man, it->displayMode == DISPLAYMODE_INFANTRY_3_FRAMES) T(on_ground, it->flags.isGroundUnit) \
	T(button_0, it->o.actionsPlayer[0]) T(button_1, it->o.actionsPlayer[1]) T(button_2, it->o.actionsPlayer[2])

#define HOUSE_TABLE_FIELDS \
	T(toughness, g_table_houseInfo[n].toughness) T(wear_chance, g_table_houseInfo[n].degradingChance) \
	T(decay, g_table_houseInfo[n].degradingAmount) T(palace_weapon, g_table_houseInfo[n].specialWeapon) \
	T(palace_recharge, g_table_houseInfo[n].specialCountDown) \
	T(delivery_time, g_table_houseInfo[n].starportDeliveryTime)

#define PASSABLE(name, movement) T(name, g_table_landscapeInfo[n].movementSpeed[movement] != 0)
#define SPEED(name, movement) T(name, g_table_landscapeInfo[n].movementSpeed[movement])
#define TERRAIN_TABLE_FIELDS \
	T(bears_structures, g_table_landscapeInfo[n].isValidForStructure) \
	T(bare_rock, g_table_landscapeInfo[n].isValidForStructure2) PASSABLE(foot, MOVEMENT_FOOT) \
	PASSABLE(tracked, MOVEMENT_TRACKED) PASSABLE(harvester, MOVEMENT_HARVESTER) \
	PASSABLE(wheeled, MOVEMENT_WHEELED) PASSABLE(air, MOVEMENT_WINGER) PASSABLE(slither, MOVEMENT_SLITHER) \
	SPEED(foot_speed, MOVEMENT_FOOT) SPEED(tracked_speed, MOVEMENT_TRACKED) \
	SPEED(harvester_speed, MOVEMENT_HARVESTER) SPEED(wheeled_speed, MOVEMENT_WHEELED) \
	SPEED(air_speed, MOVEMENT_WINGER) SPEED(slither_speed, MOVEMENT_SLITHER) \
	T(bumpy, g_table_landscapeInfo[n].letUnitWobble) T(sandy, g_table_landscapeInfo[n].isSand) \
	T(takes_spice, g_table_landscapeInfo[n].canBecomeSpice) T(craters, g_table_landscapeInfo[n].craterType)

#define LAYOUT g_table_structureInfo[n / 16].layout
#define LAYOUT_TABLE_FIELDS \
	T(footprint, n % 16 < g_table_structure_layoutTileCount[LAYOUT] ? g_table_structure_layoutTiles[LAYOUT][n % 16] : 0) \
	T(ring, g_table_structure_layoutTilesAround[LAYOUT][n % 16]) \
	T(nearest_edge, g_table_structure_layoutEdgeTiles[LAYOUT][(n + 4) % 8])

#define MAP_TABLE_FIELDS \
	T(left, g_mapInfos[n].minX) T(top, g_mapInfos[n].minY) T(width, g_mapInfos[n].sizeX) \
	T(height, g_mapInfos[n].sizeY)

#define ORDER_TABLE_FIELDS T(interrupts, g_table_actionInfo[n].switchType) \
	T(needs_target, g_table_actionInfo[n].selectionType == SELECTIONTYPE_TARGET) \
	T(sound, (int16)g_table_actionInfo[n].soundID)
#define EXPLOSION_TABLE_FIELDS T(command, step->command) T(operand, step->parameter)
#define ANIMATION_TABLE_FIELDS EXPLOSION_TABLE_FIELDS
/* For the widths from 15 to 31. */
#define PROBE_TABLE_FIELDS T(x, g_table_tilediff[16 + n / 8][n % 8].x) T(y, g_table_tilediff[16 + n / 8][n % 8].y)
#define SIDE_TABLE_FIELDS T(step, g_table_mapDiff[n])

#define SCENARIO_FIELDS \
	F(win_flags, g_scenario.winFlags) F(lose_flags, g_scenario.loseFlags) F(seed, g_scenario.mapSeed) \
	F(time_out, g_scenario.timeOut) F(minimap, g_minimapPosition) \
	F(cursor, g_selectionRectanglePosition) F(selection, g_selectionPosition) \
	F(started, g_tickScenarioStart)

/* The name that holds byte n of the three. */
#define PICTURE(n) \
	((char *[]){g_scenario.pictureBriefing, g_scenario.pictureWin, g_scenario.pictureLose}[(n) / PICTURE_ROOM])

#define TEAM_FIELDS \
	F(slot, t->index) F(used, t->flags.used) F(owner, t->houseID) F(tactic, t->action) \
	F(first_tactic, t->actionStart) F(movement, t->movementType) F(fewest, t->minMembers) \
	F(most, t->maxMembers) F(members, t->members) F(x, t->position.x) F(y, t->position.y) \
	F(target, t->target) F(target_tile, t->targetTile) \
	D(script_loaded, t->script.script != NULL, t->script.script = value ? g_scriptTeam->start : NULL) \
	F(script_delay, t->script.delay) F(variable_0, t->script.variables[0]) \
	F(variable_1, t->script.variables[1]) F(variable_2, t->script.variables[2]) \
	F(variable_3, t->script.variables[3]) F(variable_4, t->script.variables[4]) \
	SCRIPT_FIELDS(t->script, g_scriptTeam)

#define REINFORCEMENT_FIELDS \
	F(unit, r->unitID) F(arrival, r->locationID) F(time_left, r->timeLeft) F(period, r->timeBetween) \
	F(repeats, r->repeat)

/* The game keeps these in static variables, which the adapter can't read. They are here to be
 * published with the rest, for ports. */
#define TIMER_FIELDS \
	T(teams, s_tickTeamGameLoop) T(unit_movement, s_tickUnitMovement) T(unit_blinking, s_tickUnitBlinking) \
	T(unit_rotation, s_tickUnitRotation) T(unit_tracking, s_tickUnitUnknown4) T(unit_script, s_tickUnitScript) \
	T(unit_frames, s_tickUnitUnknown5) T(unit_gas, s_tickUnitDeviation) T(structure_decay, s_tickStructureDegrade) \
	T(structure_work, s_tickStructureStructure) T(structure_script, s_tickStructureScript) \
	T(structure_palace, s_tickStructurePalace) T(house, s_tickHouseHouse) T(reinforcements, s_tickHouseReinforcement) \
	T(missile, s_tickHouseMissileCountdown) T(restock, s_tickHouseStarportAvailability) \
	T(delivery, s_tickHouseStarport) T(explosions, s_explosionTimer) T(animations, s_animationTimer)
#define ANIMATION_FIELDS \
	T(row, it->commands) T(x, it->tile.x) T(y, it->tile.y) T(layout, it->tileLayout) T(owner, it->houseID) \
	T(group, it->iconGroup) T(step, it->current) T(due, it->tickNext)
#define MEMORY_FIELDS \
	T(main_loop, ) T(message_key, ) T(regions, g_strategicRegionBits) T(later_hints, g_hintsShown2) \
	T(counter_position, creditsAnimation) T(counter_roll, creditsAnimationOffset) T(counter_due, s_tickCreditsAnimation) \
	T(last_click, s_tickClick) T(status_due, l_timerUnitStatus) T(end_check_due, levelEndTimer) T(panel_stale, )
#define LEFTOVER_FIELDS T(byte, )

#endif
