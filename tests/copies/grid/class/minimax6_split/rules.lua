local M = {}
local rows = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }

function M.champion(grid)
  for k = 1, #rows do
    local row = rows[k]
    if (grid[row[1]] ~= 0) and (grid[row[2]] == grid[row[1]]) and (grid[row[3]] == grid[row[2]]) then
      return grid[row[1]]
    end
  end
end

return M
