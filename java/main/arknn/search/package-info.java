/** What the windows share: places for rows, indexes by feature, and lists of the best. */
package arknn.search;
