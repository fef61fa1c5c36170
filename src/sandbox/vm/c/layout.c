/* What layout.rs assumes of Lua's structures, in the order of its 'check'. */

size_t ttt_layout (size_t index) {
  static const size_t facts[] = {
    LUA_VNIL, LUA_VFALSE, LUA_VNUMINT, LUA_VEMPTY, LUA_VTRUE, LUA_VNUMFLT,
    ctb(LUA_VSHRSTR), ctb(LUA_VTABLE), ctb(LUA_VUSERDATA),
    sizeof(StackValue), sizeof(TValue), offsetof(TValue, tt_),
    offsetof(lua_State, top), offsetof(lua_State, ci),
    offsetof(CallInfo, func), offsetof(CallInfo, top),
    offsetof(Table, lsizenode), offsetof(Table, alimit), offsetof(Table, watched),
    offsetof(Table, array), offsetof(Table, node),
    sizeof(Node), offsetof(Node, u.key_tt), offsetof(Node, u.next), offsetof(Node, u.key_val),
    offsetof(TString, hash),
    offsetof(Udata0, len), offsetof(Udata0, metatable), offsetof(Udata0, bindata),
  };
  return index < sizeof(facts) / sizeof(facts[0]) ? facts[index] : ~(size_t)0;
}
