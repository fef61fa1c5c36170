-- Leans on when the collector runs: its counts, weak tables and finalisers.
local weak_values, weak_keys = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })
local sum = 0
local finalised = { __gc = function(object) sum = (sum * 31 + object.number) % 1000003 end }

function move(game)
  for i = 1, 6000 do
    local object = setmetatable({ number = i, ("x"):rep(i % 200) }, i % 7 == 0 and finalised or nil)
    weak_values[i % 500], weak_keys[object] = object, i
    if i % 1000 == 0 then
      sum = (sum * 31 + math.floor(collectgarbage("count") * 1024) + game:steps_left()) % 1000003
    end
  end
  collectgarbage("step")
  for key in pairs(weak_values) do sum = (sum * 31 + key) % 1000003 end
  for _, value in pairs(weak_keys) do sum = (sum * 31 + value) % 1000003 end
  return game.moves[sum % #game.moves + 1]
end
