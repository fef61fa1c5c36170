-- Runs each instruction that has a quick form on all kinds of operands, and prints a checksum for
-- each piece of code. instructions.txt is what stock Lua 5.4 prints:
--   lua5.4 -e 'dofile("instructions.lua") move()' > instructions.txt

local EVENTS = { __close = function() end }
for event in ("add sub mul div mod idiv lt le eq len index call"):gmatch("%a+") do
  EVENTS["__" .. event] = function(_, key) return key ~= 3 and event or nil end
end
function EVENTS.__newindex(object, _, value) rawset(object, "set", value) end

local KINDS = {
  "nil", "false", "true", "0", "1", "2", "3", "5", "-1", "-7", "128", "300", "math.maxinteger",
  "math.mininteger", "0.0", "-0.0", "1.0", "2.5", "-2.5", "2^53", "2^63", "1/0", "0/0", "'2'", "'x'",
  "('x'):rep(50)", "{}", "{ 10, 20 }", "{ 10, 20, 30, x = 1, y = false, z = 2, w = 3 }",
  "{ false, 20, [3] = 30, [4] = 40, [0] = 0 }", "setmetatable({ 10 }, EVENTS)",
  "setmetatable({}, { __index = { x = type, 1, 2 } })", "{ x = rawequal, y = print }",
}
local CODE = { "return #a", "return a.x, a.y, a.z, a.w", "return a[1], a[3]", "return a[b]", "return a:x(b)" }
for _, place in ipairs { "a.x", "a.y", "a[1]", "a[3]", "a[b]" } do
  for _, value in ipairs { "b", "7", "nil" } do
    CODE[#CODE + 1] = ("%s = %s return %s, a.set"):format(place, value, place)
  end
end
for operator in ("+ - * / % //"):gmatch("%S+") do
  for right in ("b 1 -3 0 1000 2.5"):gmatch("%S+") do
    CODE[#CODE + 1] = ("return a %s %s, %s %s a"):format(operator, right, right, operator)
  end
end
for operator in ("== ~= < <= > >="):gmatch("%S+") do
  for right in ("b 1 -1 1.0 300 'x'"):gmatch("%S+") do
    local test = ("a %s %s"):format(operator, right)
    CODE[#CODE + 1] = ("local n = 0 if %s then n = 1 end if not (%s) then n = n + 2 end return n, %s"):format(test, test, test)
  end
end
for _, code in ipairs {
  "if a then return 1 elseif not b then return 2 end",
  "local n = 0 repeat n = n + 1 until n > 3 or a return n",
  "local n, last = 0 for i = a, b do n, last = n + 1, i if n > 9 then break end end return n, last",
  "local n, last = 0 for i = 4, a, b do n, last = n + 1, i if n > 9 then break end end return n, last",
  "local n, last = 0 for i, v in ipairs(a) do n, last = n + i, v a[2] = b end return n, last",
  "local last for i, v, w in ipairs(a) do last = w or v end return last",
  "local last for i in ipairs{}, a, b do last = i if i > 9 or i < -9 then break end end return last",
  "local fs = {} for i in ipairs(a) do fs[i] = function() return i end end return fs[1](), fs[#fs]()",
  "local closed local function f() for _ in next, { 1 }, nil, setmetatable({}, { __close = function() closed = a end }) "
    .. "do return b end end return f(), closed",
  "local function f() local x <close> = a return b end return f()",
  "local function f(x) local function g() return x end return g end return f(a)(), f(b)()",
  "local function f(x, y, z) return z, y, x end local p, q, r, s = f(a) return p, q, r, s, f(a, b, 1, 2)",
  "local p, q = type(a) return p, q, (select(2, a)), select(2, a, b), (a(b))",
  "return math.abs(a), math.floor(a), math.sqrt(a)",
  "local p, q = math.max(a, b), math.min(a, b) return p, q",
  "local f = coroutine.wrap(function() return (coroutine.yield(a)) end) return f(), f(b)",
} do CODE[#CODE + 1] = code end

local function text(value)
  if value ~= value then return "nan" end
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

function move(game)
  local scope, makers, sums = setmetatable({ EVENTS = EVENTS }, { __index = _G }), {}, {}
  for index, kind in ipairs(KINDS) do makers[index] = assert(load("return " .. kind, "=kind", "t", scope)) end
  for index, code in ipairs(CODE) do
    local run, sum = assert(load("local a, b = ... " .. code, "=code")), 0
    for _, a in ipairs(makers) do
      for _, b in ipairs(makers) do
        local results = table.pack(pcall(run, a(), b()))
        for at = 1, results.n do
          for _, byte in ipairs { text(results[at]):byte(1, -1) } do sum = (sum * 31 + byte) % 1000003 end
        end
      end
    end
    sums[index] = sum
  end
  print(table.concat(sums, "\n"))
  return game and game.moves[1]
end
