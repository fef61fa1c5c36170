-- Small tables made, sorted and thrown away.
local function by_score(one, other)
  return one.score < other.score
end

function move()
  for round = 1, 20000 do
    local nodes = {}
    for index = 1, 30 do
      table.insert(nodes, { score = index * round % 31, children = {} })
    end
    table.sort(nodes, by_score)
  end
  return 1
end
