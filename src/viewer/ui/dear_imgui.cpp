/* dear_imgui.cpp: forward to Dear ImGui, which has no C interface. No logic belongs here. */
#include "viewer/ui/dear_imgui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_freetype.h>

static_assert(sizeof(sl_im_vertex) == sizeof(ImDrawVert) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "Dear ImGui was built with another vertex layout");

namespace {

#if IMGUI_VERSION_NUM >= 18700
constexpr int keypad_enter = ImGuiKey_KeypadEnter;
#else
constexpr int keypad_enter = ImGuiKey_KeyPadEnter;
#endif

constexpr ImGuiWindowFlags bare = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                  ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

ImVec2 vec(sl_ui_point point) {
    return {point.x, point.y};
}

ImVec2 start(sl_ui_rect rect) {
    return {rect.x, rect.y};
}

ImVec2 finish(sl_ui_rect rect) {
    return {rect.x + rect.width, rect.y + rect.height};
}

ImVec2 extent(sl_ui_rect rect) {
    return {rect.width, rect.height};
}

ImU32 color(sl_ui_rgba color_rgba) {
    return __builtin_bswap32(color_rgba);
}

ImFont *font_at(int font) {
    return ImGui::GetIO().Fonts->Fonts[font];
}

float size_of(int font) {
    return font_at(font)->FontSize * ImGui::GetIO().FontGlobalScale;
}

void place(sl_ui_rect rect) {
    ImGui::SetCursorScreenPos(start(rect));
    ImGui::SetNextItemWidth(rect.width);
}

void place_field(sl_ui_rect rect) {
    place(rect);
    ImGui::GetStyle().FramePadding.y = (rect.height - ImGui::GetFontSize()) / 2;
}

void map_keys(ImGuiIO &io) {
    const int keys[][2] = {
        {ImGuiKey_Tab, GLFW_KEY_TAB},
        {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
        {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
        {ImGuiKey_UpArrow, GLFW_KEY_UP},
        {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
        {ImGuiKey_Home, GLFW_KEY_HOME},
        {ImGuiKey_End, GLFW_KEY_END},
        {ImGuiKey_Delete, GLFW_KEY_DELETE},
        {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
        {ImGuiKey_Space, GLFW_KEY_SPACE},
        {ImGuiKey_Enter, GLFW_KEY_ENTER},
        {keypad_enter, GLFW_KEY_KP_ENTER},
        {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
        {ImGuiKey_A, GLFW_KEY_A},
        {ImGuiKey_C, GLFW_KEY_C},
        {ImGuiKey_V, GLFW_KEY_V},
        {ImGuiKey_X, GLFW_KEY_X},
        {ImGuiKey_Y, GLFW_KEY_Y},
        {ImGuiKey_Z, GLFW_KEY_Z},
    };
    for (const auto &key : keys) {
        io.KeyMap[key[0]] = key[1];
    }
}

void apply_theme(ImGuiStyle &style, const sl_im_theme &theme) {
    const struct {
        ImGuiCol slot;
        sl_ui_rgba color_rgba;
    } inks[] = {
        {ImGuiCol_Text, theme.text},
        {ImGuiCol_TextDisabled, theme.faint},
        {ImGuiCol_TextSelectedBg, theme.accent & 0xFFFFFF70},
        {ImGuiCol_FrameBg, theme.field},
        {ImGuiCol_FrameBgHovered, theme.field_hovered},
        {ImGuiCol_FrameBgActive, theme.field_hovered},
        {ImGuiCol_PopupBg, theme.popup},
        {ImGuiCol_Border, theme.edge},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, theme.edge},
        {ImGuiCol_ScrollbarGrabHovered, theme.faint},
        {ImGuiCol_ScrollbarGrabActive, theme.faint},
        {ImGuiCol_NavHighlight, theme.accent},
        {ImGuiCol_ModalWindowDimBg, 0}, /* it fades in, which a sleeping window leaves half done */
    };
    for (const auto &entry : inks) {
        style.Colors[entry.slot] = ImGui::ColorConvertU32ToFloat4(color(entry.color_rgba));
    }
    style.FrameRounding = style.PopupRounding = theme.rounding;
    style.WindowPadding = {0, 0};
    style.WindowMinSize = {1, 1};
    style.FramePadding.x = 7;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
}

} // namespace

void sl_im_create(const sl_im_theme *theme, sl_im_clipboard clipboard) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags = ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    io.GetClipboardTextFn = clipboard.get;
    io.SetClipboardTextFn = clipboard.set;
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    io.Fonts->FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    map_keys(io);
    apply_theme(ImGui::GetStyle(), *theme);
}

void sl_im_destroy(void) {
    ImGui::DestroyContext();
}

void sl_im_clear_fonts(void) {
    ImGui::GetIO().Fonts->Clear();
}

void sl_im_add_font(const sl_im_font *font) {
    ImFontConfig config;
    config.FontData = const_cast<char *>(font->bytes);
    config.FontDataSize = static_cast<int>(font->size);
    config.FontDataOwnedByAtlas = font->bytes == nullptr;
    config.FontNo = font->face;
    config.SizePixels = font->pixels;
    config.GlyphRanges = font->ranges;
    config.MergeMode = font->extends_previous;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    font->bytes ? atlas->AddFont(&config) : atlas->AddFontDefault(&config);
}

sl_im_atlas sl_im_build_fonts(void) {
    sl_im_atlas atlas = {};
    if (ImGui::GetIO().Fonts->Build()) {
        ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&atlas.rgba, &atlas.width, &atlas.height);
    }
    return atlas;
}

void sl_im_begin_frame(const sl_im_input *input) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = vec(input->size);
    io.FontGlobalScale = 1 / input->scale;
    io.DeltaTime = input->seconds;
    io.MousePos = vec(input->mouse);
    io.MouseWheelH = input->wheel.x;
    io.MouseWheel = input->wheel.y;
    memcpy(io.MouseDown, input->buttons, sizeof input->buttons);
    memcpy(io.KeysDown, input->keys, sizeof input->keys);
    io.KeyCtrl = input->control;
    io.KeyShift = input->shift;
    io.KeyAlt = input->alt;
    io.AddInputCharacter(input->typed);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("root", nullptr,
                 bare | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void sl_im_end_frame(void) {
    ImGui::End();
    ImGui::Render();
}

int sl_im_get_list_count(void) {
    return ImGui::GetDrawData()->CmdListsCount;
}

sl_im_list sl_im_get_list(int list) {
    const ImDrawList *drawn = ImGui::GetDrawData()->CmdLists[list];
    return {reinterpret_cast<const sl_im_vertex *>(drawn->VtxBuffer.Data), drawn->IdxBuffer.Data,
            drawn->VtxBuffer.Size, drawn->IdxBuffer.Size, drawn->CmdBuffer.Size};
}

sl_im_command sl_im_get_command(int list, int command) {
    const ImDrawCmd &drawn = ImGui::GetDrawData()->CmdLists[list]->CmdBuffer[command];
    const ImVec4 &clip = drawn.ClipRect;
    return {{clip.x, clip.y, clip.z - clip.x, clip.w - clip.y},
            static_cast<uint32_t>(reinterpret_cast<uintptr_t>(drawn.TextureId)),
            drawn.VtxOffset,
            drawn.IdxOffset,
            drawn.ElemCount};
}

void sl_im_begin_panel(const char *id, sl_ui_rect rect) {
    ImGui::SetCursorScreenPos(start(rect));
    ImGui::BeginChild(id, extent(rect));
}

void sl_im_end_panel(void) {
    ImGui::EndChild();
}

void sl_im_open_popup(const char *id) {
    ImGui::OpenPopup(id);
}

bool sl_im_begin_popup(const char *id, sl_ui_rect rect, bool modal) {
    ImGui::SetNextWindowPos(start(rect));
    ImGui::SetNextWindowSize(extent(rect));
    return modal ? ImGui::BeginPopupModal(id, nullptr, bare) : ImGui::BeginPopup(id, bare);
}

void sl_im_close_popup(void) {
    ImGui::CloseCurrentPopup();
}

void sl_im_end_popup(void) {
    ImGui::EndPopup();
}

bool sl_im_is_any_popup_open(void) {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

sl_ui_rect sl_im_get_content_rect(void) {
    ImVec2 corner = ImGui::GetWindowPos();
    return {corner.x, corner.y - ImGui::GetScrollY(), ImGui::GetWindowContentRegionMax().x,
            ImGui::GetWindowHeight()};
}

void sl_im_extend_content(float bottom) {
    ImGui::SetCursorScreenPos({ImGui::GetWindowPos().x, bottom});
}

void sl_im_scroll_to(float y) {
    ImGui::SetScrollFromPosY(y - ImGui::GetWindowPos().y);
}

void sl_im_push_id(const char *id) {
    ImGui::PushID(id);
}

void sl_im_push_index(int index) {
    ImGui::PushID(index);
}

void sl_im_pop_id(void) {
    ImGui::PopID();
}

sl_mouse_state sl_im_add_mouse_area(const char *id, sl_ui_rect rect, bool any_button) {
    ImGui::SetCursorScreenPos(start(rect));
    /* Dear ImGui aborts on an empty button. */
    ImVec2 size = {rect.width < 1 ? 1 : rect.width, rect.height < 1 ? 1 : rect.height};
    bool clicked =
        ImGui::InvisibleButton(id, size, any_button ? ImGuiButtonFlags_MouseButtonMask_ : 0);
    return {ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),
            ImGui::IsItemActive(),
            clicked,
            {ImGui::GetMousePos().x, ImGui::GetMousePos().y}};
}

bool sl_im_is_hovered(sl_ui_rect rect) {
    return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(start(rect), finish(rect));
}

bool sl_im_is_visible(sl_ui_rect rect) {
    return ImGui::IsRectVisible(start(rect), finish(rect));
}

bool sl_im_is_any_item_active(void) {
    return ImGui::IsAnyItemActive();
}

bool sl_im_is_typing(void) {
    return ImGui::GetIO().WantTextInput;
}

sl_ui_point sl_im_get_mouse_delta(void) {
    return {ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y};
}

bool sl_im_edit_number(const char *id, sl_ui_rect rect, float *value, float speed,
                       const char *format) {
    place_field(rect);
    ImGui::PushID(id);
    bool changed = ImGui::DragFloat("", value, speed, 0, 0, format);
    ImGui::PopID();
    return changed;
}

void sl_im_focus_next(void) {
    ImGui::SetKeyboardFocusHere();
}

void sl_im_edit_text(const char *id, sl_ui_rect rect, const char *hint, char *text, size_t size) {
    place_field(rect);
    ImGui::PushID(id);
    ImGui::InputTextWithHint("", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
}

bool sl_im_is_item_active(void) {
    return ImGui::IsItemActive();
}

bool sl_im_is_item_committed(void) {
    return ImGui::IsItemDeactivatedAfterEdit();
}

bool sl_im_edit_color(sl_ui_rect rect, float rgba[4]) {
    place(rect);
    ImGui::GetStyle().FramePadding.y = 3;
    return ImGui::ColorPicker4("##picker", rgba,
                               ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                   ImGuiColorEditFlags_NoSmallPreview |
                                   ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoInputs);
}

sl_ui_point sl_im_measure_text(int font, const char *text, const char *end, float wrap) {
    ImVec2 size = font_at(font)->CalcTextSizeA(size_of(font), FLT_MAX, wrap, text, end);
    return {size.x, size.y};
}

void sl_im_draw_text(int font, sl_ui_point at, sl_ui_rgba color_rgba, const char *text,
                     const char *end, float wrap) {
    ImGui::GetWindowDrawList()->AddText(font_at(font), size_of(font), vec(at), color(color_rgba),
                                        text, end, wrap);
}

void sl_im_fill_rect(sl_ui_rect rect, sl_ui_rgba color_rgba, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(start(rect), finish(rect), color(color_rgba),
                                              rounding);
}

void sl_im_draw_outline(sl_ui_rect rect, sl_ui_rgba color_rgba, float rounding) {
    ImGui::GetWindowDrawList()->AddRect(start(rect), finish(rect), color(color_rgba), rounding);
}

void sl_im_draw_line(sl_ui_point from, sl_ui_point to, sl_ui_rgba color_rgba, float thickness) {
    const ImVec2 ends[] = {vec(from), vec(to)};
    ImGui::GetWindowDrawList()->AddPolyline(ends, 2, color(color_rgba), 0, thickness);
}

void sl_im_fill_circle(sl_ui_point center, float radius, sl_ui_rgba color_rgba) {
    ImGui::GetWindowDrawList()->AddCircleFilled(vec(center), radius, color(color_rgba), 24);
}

void sl_im_draw_circle(sl_ui_point center, float radius, sl_ui_rgba color_rgba) {
    ImGui::GetWindowDrawList()->AddCircle(vec(center), radius, color(color_rgba), 24, 1.5F);
}

void sl_im_fill_triangle(sl_ui_point a, sl_ui_point b, sl_ui_point c, sl_ui_rgba color_rgba) {
    ImGui::GetWindowDrawList()->AddTriangleFilled(vec(a), vec(b), vec(c), color(color_rgba));
}

void sl_im_draw_image(sl_ui_rect rect, uint32_t texture) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is how Dear ImGui carries a texture's name. */
    auto *name = reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture));
    ImGui::GetWindowDrawList()->AddImage(name, start(rect), finish(rect), {0, 1}, {1, 0});
}

void sl_im_draw_modal_overlay(sl_ui_rgba color_rgba) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRectFullScreen();
    list->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, color(color_rgba));
    list->PopClipRect();
}

void sl_im_push_clip(sl_ui_rect rect) {
    ImGui::PushClipRect(start(rect), finish(rect), true);
}

void sl_im_pop_clip(void) {
    ImGui::PopClipRect();
}
