-- Leans on every bit of floating point, and on how numbers are written and read.
math.randomseed(os.time())

local UNARY = { "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log", "log10", "sqrt" }

function move(game)
  local parts = { 0 / 0, -(0 / 0), math.huge, os.clock(), tonumber("0x.1p4"), tonumber("2.5e-324") }
  for _ = 1, 40 do
    local x, y = (math.random() - 0.5) * 10 ^ math.random(-3, 20), math.random() * 7
    local results = { x ^ y, y ^ x, x % y, x * y + x, x // y, math.atan(x, y), math.log(y, 2), math.frexp(x) }
    for _, name in ipairs(UNARY) do results[#results + 1] = math[name](x) + math[name](y / 7) end
    for _, result in ipairs(results) do
      parts[#parts + 1] = string.pack("dfl", result, result, 1) .. ("%a %.17g %q %5.1f"):format(result, result, result, result)
    end
  end
  local text, sum = table.concat(parts), 0
  for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000003 end
  if #game.history > 12 then error(("the sum is %d, and %s is no number"):format(sum, 0 / 0)) end
  return game.moves[sum % #game.moves + 1]
end
