/* Presses the game's own widgets, as the mouse would. A widget that is not on show can't be pressed. */
#include "game.h"

/* In the order of the engine's `Click`. */
enum { MAP, LOOK, AIM, ORDER, SHIFT_ORDER, NAME, CANCEL, REPAIR, PRODUCTION, PLACE, LAUNCH, MENU, UPGRADE, BUILD, BUY };
/* The game's numbers for its widgets. */
enum { NAME_BAR = 3, REPAIR_BUTTON, LARGE_BUTTON, PICTURE_BUTTON, CANCEL_BUTTON, FIRST_ORDER, VIEW = 43, RADAR };
enum { FIRST_LINE = 46, RESUME_BUTTON = 52, UPGRADE_BUTTON, PLUS_BUTTON, BUILD_BUTTON = 57, SEND_BUTTON };
enum { LEFT_BUTTON_DOWN = 1 };

int shift_is_held;
/* What the player will do in the menu. */
static struct {
	int32_t sort, what, more;
} plan;

static int press_in(Widget *widgets, uint16 index) {
	Widget *widget = GUI_Widget_Get_ByIndex(widgets, index);
	if (widget == NULL || widget->flags.invisible) return -1;
	widget->clickProc(widget);
	return 1;
}

static int press(uint16 index) {
	return press_in(g_widgetLinkedListHead, index);
}

/* The mouse moves there, and then clicks. */
static void click_at(uint16 index, int x, int y) {
	Widget *widget = GUI_Widget_Get_ByIndex(g_widgetLinkedListHead, index);
	g_mouseX = g_mouseClickX = (uint16)(widget->offsetX + x);
	g_mouseY = g_mouseClickY = (uint16)(widget->offsetY + y);
	for (uint8 button = 0; button <= LEFT_BUTTON_DOWN; button++) {
		widget->state.buttonState = button;
		widget->clickProc(widget);
	}
}

static int click_on_map(int32_t sort, uint16 place) {
	uint16 before = g_selectionType, tile = Tools_Index_GetPackedTile(place);
	int awaits_tile = before == SELECTIONTYPE_TARGET || before == SELECTIONTYPE_PLACE;
	if (sort == MAP) {
		int x = tile % 64 - g_minimapPosition % 64, y = tile / 64 - g_minimapPosition / 64 % 64;
		if (x < 0 || x >= 15 || y < 0 || y >= 10) return -1;
		click_at(VIEW, x * 16, y * 16);
	} else {
		const MapInfo *area = &g_mapInfos[g_scenario.mapScale];
		int pixels = g_scenario.mapScale + 1;
		if (awaits_tile != (sort == AIM) || !Map_IsValidPosition(tile)) return -1;
		click_at(RADAR, (tile % 64 - area->minX) * pixels, (tile / 64 - area->minY) * pixels);
	}
	if (awaits_tile) return g_selectionType != before;
	if (sort == MAP && Tools_Index_GetUnit(place) != NULL) return g_unitSelected == Tools_Index_GetUnit(place);
	if (sort == MAP && Tools_Index_GetStructure(place) != NULL) return g_unitSelected == NULL && g_selectionPosition == tile;
	return 1;
}

/* Finds the button by what it says. */
static int press_order(int32_t order, int with_shift) {
	for (uint16 index = FIRST_ORDER; index < FIRST_ORDER + 4; index++) {
		if (GUI_Widget_Get_ByIndex(g_widgetLinkedListHead, index)->stringID != g_table_actionInfo[below(ACTION_MAX, order)].stringID) continue;
		shift_is_held = with_shift;
		int pressed = press(index);
		shift_is_held = 0;
		return pressed;
	}
	return -1;
}

int click(int32_t sort, uint16 place, int32_t what, int32_t more) {
	if (mode != DV_LOOP || ending != GOING_ON) return -1;
	if (sort <= AIM) return place == 0 ? -1 : click_on_map(sort, place);
	/* The player sees the panel as it is now, and not as it was a frame ago. */
	GUI_Widget_ActionPanel_Draw(true);
	switch (sort) {
	case ORDER: case SHIFT_ORDER: return press_order(what, sort == SHIFT_ORDER);
	case NAME: return press(NAME_BAR);
	case CANCEL: return press(CANCEL_BUTTON);
	case REPAIR: return press(REPAIR_BUTTON);
	case PRODUCTION: return press(LARGE_BUTTON);
	case PLACE: return g_productionStringID == STR_PLACE_IT ? press(LARGE_BUTTON) : -1;
	case LAUNCH: return g_productionStringID >= STR_LAUNCH && g_productionStringID <= STR_SABOTEUR ? press(LARGE_BUTTON) : -1;
	case MENU: case UPGRADE: case BUILD: case BUY:
		plan.sort = sort, plan.what = what, plan.more = more;
		g_factoryWindowResult = FACTORY_RESUME;
		return press(PICTURE_BUTTON) < 0 ? -1 : g_factoryWindowResult != FACTORY_RESUME;
	default: reject();
	}
}

/* Gives the line's place in the menu, or -1. */
static int line_of(int32_t type) {
	for (int line = 0; line < g_factoryWindowTotal; line++) {
		if (g_factoryWindowItems[line].objectType == type) return line;
	}
	return -1;
}

/* The lines are reported by type, as their order on the screen depends on the C library's sort. */
void report_menu(void) {
	report_event((dv_event){{EVENT_MENU, g_factoryWindowConstructionYard, g_factoryWindowUpgradeCost}});
	for (int32_t type = 0; type < UNIT_MAX; type++) {
		const FactoryWindowItem *item = line_of(type) < 0 ? NULL : &g_factoryWindowItems[line_of(type)];
		if (item != NULL) report_event((dv_event){{EVENT_WARE, g_factoryWindowConstructionYard, type, item->credits, item->objectInfo->available}});
	}
}

void answer_menu(void) {
	Widget *widgets = g_widgetInvoiceTail;
	int line = line_of(plan.what);
	int builds = plan.sort == BUILD && !g_factoryWindowStarport && plan.more == g_factoryWindowConstructionYard;
	int buys = plan.sort == BUY && g_factoryWindowStarport;
	report_menu();
	if (plan.sort == UPGRADE) press_in(widgets, UPGRADE_BUTTON);
	if (line >= 0 && (builds || buys)) {
		/* As if the list were long enough to need no scrolling. */
		widgets->clickProc(&(Widget){.index = (uint16)(FIRST_LINE + line)});
		for (int32_t n = 0; buys && n < plan.more; n++) press_in(widgets, PLUS_BUTTON);
		if (builds || g_factoryWindowOrdered != 0) press_in(widgets, builds ? BUILD_BUTTON : SEND_BUTTON);
	}
	if (g_factoryWindowResult == FACTORY_CONTINUE) press_in(widgets, RESUME_BUTTON);
}

int32_t panel_buttons(int32_t wanted) {
	int32_t shown = 0;
	for (Widget *it = g_widgetLinkedListHead; it != NULL && it->index < FIRST_ORDER + 4; it = it->next) {
		if (it->index < NAME_BAR) continue;
		if (wanted != -1) it->flags.invisible = !(wanted >> it->index & 1);
		shown |= !it->flags.invisible << it->index;
	}
	return shown;
}
